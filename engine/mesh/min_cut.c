// Edmonds and Karp's method: push flow from the near side to the far one along shortest paths until
// none has capacity. The nodes that can still be reached are the near side of the cut.
#include "mesh/min_cut.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

enum { NONE = -1, START = -2 };

// A link is two arcs, numbered N and N ^ 1.
typedef struct arc {
  int to, capacity;
  int next; // out of the same node
} arc;

typedef struct network {
  const cut_side *sides;
  int node_count;
  arc *arcs;
  int *first_arc;  // out of each node
  int *arrived_by; // for each node, in the last search: an arc, START or NONE
  int *queue;
} network;

static void add_arc(network *net, int number, int from, int to, int capacity) {
  net->arcs[number] = (arc){to, capacity, net->first_arc[from]};
  net->first_arc[from] = number;
}

// Returns a node of the far side that flow can still reach, or NONE.
static int search(network *net) {
  int queued = 0;
  for (int node = 0; node < net->node_count; node++) {
    net->arrived_by[node] = net->sides[node] == CUT_NEAR ? START : NONE;
    if (net->sides[node] == CUT_NEAR) net->queue[queued++] = node;
  }
  for (int head = 0; head < queued; head++) {
    for (int a = net->first_arc[net->queue[head]]; a != NONE; a = net->arcs[a].next) {
      int to = net->arcs[a].to;
      if (net->arcs[a].capacity == 0 || net->arrived_by[to] != NONE) continue;
      net->arrived_by[to] = a;
      if (net->sides[to] == CUT_FAR) return to;
      net->queue[queued++] = to;
    }
  }
  return NONE;
}

static int arc_before(const network *net, int a) {
  return net->arrived_by[net->arcs[a ^ 1].to];
}

static void push_flow(network *net, int end) {
  int flow = INT_MAX;
  for (int a = net->arrived_by[end]; a != START; a = arc_before(net, a)) {
    if (net->arcs[a].capacity < flow) flow = net->arcs[a].capacity;
  }
  for (int a = net->arrived_by[end]; a != START; a = arc_before(net, a)) {
    net->arcs[a].capacity -= flow;
    net->arcs[a ^ 1].capacity += flow;
  }
}

void min_cut(cut_side *sides, int node_count, const cut_link *links, int link_count) {
  network net = {.sides = sides,
                 .node_count = node_count,
                 .arcs = allocate((size_t)link_count, 2 * sizeof(arc)),
                 .first_arc = allocate((size_t)node_count, sizeof(int)),
                 .arrived_by = allocate((size_t)node_count, sizeof(int)),
                 .queue = allocate((size_t)node_count, sizeof(int))};
  for (int node = 0; node < node_count; node++) net.first_arc[node] = NONE;
  for (int i = 0; i < link_count; i++) {
    add_arc(&net, 2 * i, links[i].a, links[i].b, links[i].cost);
    add_arc(&net, 2 * i + 1, links[i].b, links[i].a, links[i].cost);
  }
  for (int end = search(&net); end != NONE; end = search(&net)) push_flow(&net, end);
  for (int node = 0; node < node_count; node++) {
    sides[node] = net.arrived_by[node] == NONE ? CUT_FAR : CUT_NEAR;
  }
  free(net.arcs);
  free(net.first_arc);
  free(net.arrived_by);
  free(net.queue);
}
