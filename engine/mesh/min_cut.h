// A minimum cut: the cheapest way to separate two sets of a graph's nodes.
#ifndef ENGINE_MESH_MIN_CUT_H
#define ENGINE_MESH_MIN_CUT_H

typedef struct cut_link {
  int a, b;
  int cost; // of cutting it; above 0
} cut_link;

typedef enum cut_side { CUT_UNDECIDED, CUT_NEAR, CUT_FAR } cut_side;

// Gives every undecided node a side, so that the links between the sides cost the least in all.
void min_cut(cut_side *sides, int node_count, const cut_link *links, int link_count);

#endif
