// Laying out machines: what a reader needs of the picture, checked on every pair of its pieces.
#include "support/test.h"
#include "workbench/graph/layout.h"

enum { MOST_STATES = 40, MOST_TRANSITIONS = 90 };

static uint64_t seed;

static int random_below(int limit) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return (int)((seed >> 33) % (uint64_t)limit);
}

static int measure(void *em, const char *text) {
  return (int)strlen(text) * *(int *)em * 3 / 5;
}

static graph_layout lay_out(const machine_chart *chart, int em, int width) {
  return graph_layout_make(chart, &(graph_metrics){em, width, measure, &em});
}

// ---- Charts ------------------------------------------------------------------------------------

static char *names[MOST_STATES];
static md25_transition *transitions;
static int sources[MOST_TRANSITIONS][4];

static machine_chart bare_chart(int states) {
  transitions = keep(allocate(MOST_TRANSITIONS, sizeof *transitions));
  for (int i = 0; i < states; i++) names[i] = FORMAT("%.*s%d", i * 7 % 9, "stateling", i);
  return (machine_chart){.states = names, .transitions = transitions, .state_count = states};
}

static void link_states(machine_chart *chart, int from, int to) {
  int i = chart->transition_count++;
  sources[i][0] = from;
  transitions[i] = (md25_transition){.from = sources[i], .from_count = 1, .to = to, .on = "go"};
}

// It has loops, twins, states that nothing reaches, and transitions from several, any or none.
static machine_chart random_chart(void) {
  static const char *const events[] = {"a", "attack", "an_event_with_a_very_long_name_indeed"};
  int states = 1 + random_below(random_below(4) ? 10 : MOST_STATES);
  machine_chart chart = bare_chart(states);
  for (int i = 0, count = random_below(2 * states + 10); i < count; i++) {
    link_states(&chart, random_below(states), random_below(states));
    transitions[i].on = events[random_below(COUNT_OF(events))];
    if (random_below(4) > 0) continue;
    transitions[i].from_count = random_below(5);
    for (int k = 1; k < 4; k++) sources[i][k] = random_below(states);
    if (transitions[i].from_count == 0 && random_below(4)) transitions[i].from = NULL;
  }
  return chart;
}

// ---- What must hold ----------------------------------------------------------------------------

static SDL_Rect stretch_of(const graph_edge *edge, int index) {
  SDL_Rect pixels;
  SDL_EnclosePoints(edge->points + index, 2, NULL, &pixels);
  assert_true(pixels.w == 1 || pixels.h == 1);
  return pixels;
}

static void assert_inside(SDL_Rect area, SDL_Point size) {
  assert_true(area.x >= 0 && area.y >= 0 && area.x + area.w <= size.x && area.y + area.h <= size.y);
}

// The states, then the labels, then the groups.
static SDL_Rect box_of(const graph_layout *layout, const machine_chart *chart, int box) {
  if (box < chart->state_count) return layout->states[box];
  box -= chart->state_count;
  const graph_edge *edge = &layout->edges[box % chart->transition_count];
  return box < chart->transition_count ? edge->label : edge->group;
}

static int box_count(const machine_chart *chart) {
  return chart->state_count + 2 * chart->transition_count;
}

static void check_boxes(const graph_layout *layout, const machine_chart *chart) {
  for (int i = 0; i < box_count(chart); i++) {
    SDL_Rect box = box_of(layout, chart, i);
    assert_inside(box, layout->size);
    if (i < chart->state_count + chart->transition_count) assert_false(SDL_RectEmpty(&box));
    for (int k = 0; k < i; k++) {
      SDL_Rect other = box_of(layout, chart, k);
      assert_false(SDL_HasIntersection(&box, &other));
    }
  }
}

static void check_ends(const graph_layout *layout, const md25_transition *t,
                       const graph_edge *edge) {
  assert_int_equal(SDL_RectEmpty(&edge->group), t->from_count == 1);
  SDL_Rect from = t->from_count == 1 ? layout->states[t->from[0]] : edge->group;
  SDL_Point inside_source = {edge->points[0].x - 1, edge->points[0].y};
  assert_true(SDL_PointInRect(&inside_source, &from));
  assert_true(SDL_PointInRect(&edge->points[edge->point_count - 1], &layout->states[t->to]));
  SDL_Rect first = stretch_of(edge, 0);
  assert_true(SDL_HasIntersection(&first, &edge->label));
}

// A line passes under its own label, and touches one pixel of its target.
static void check_clear_of_boxes(const graph_layout *layout, const machine_chart *chart,
                                 int index) {
  const graph_edge *edge = &layout->edges[index];
  int covered = 0;
  for (int i = 0; i + 1 < edge->point_count; i++) {
    SDL_Rect line = stretch_of(edge, i), common;
    assert_inside(line, layout->size);
    for (int k = 0; k < box_count(chart); k++) {
      SDL_Rect box = box_of(layout, chart, k);
      if (k != chart->state_count + index && SDL_IntersectRect(&line, &box, &common))
        covered += common.w * common.h;
    }
  }
  assert_int_equal(covered, 1);
}

static bool is_corner(const graph_edge *edge, SDL_Rect pixel) {
  for (int i = 0; i < edge->point_count; i++) {
    if (SDL_PointInRect(&edge->points[i], &pixel)) return true;
  }
  return false;
}

// Lines to different states may cross, but never run together or meet at a corner.
static void check_only_cross(const graph_edge *a, const graph_edge *b) {
  for (int i = 0; i + 1 < a->point_count; i++) {
    for (int k = 0; k + 1 < b->point_count; k++) {
      SDL_Rect one = stretch_of(a, i), other = stretch_of(b, k), common;
      if (!SDL_IntersectRect(&one, &other, &common)) continue;
      assert_int_equal(common.w * common.h, 1);
      assert_false(is_corner(a, common) || is_corner(b, common));
    }
  }
}

static void check_layout(const graph_layout *layout, const machine_chart *chart) {
  check_boxes(layout, chart);
  for (int i = 0; i < chart->transition_count; i++) {
    const graph_edge *edge = &layout->edges[i];
    check_ends(layout, &chart->transitions[i], edge);
    check_clear_of_boxes(layout, chart, i);
    for (int k = 0; k < i; k++) {
      if (chart->transitions[k].to != chart->transitions[i].to)
        check_only_cross(edge, &layout->edges[k]);
    }
    SDL_Point corner = {edge->label.x, edge->label.y};
    assert_int_equal(graph_layout_pick(layout, chart, corner, 6), i);
    assert_int_equal(graph_layout_pick(layout, chart, edge->points[0], 6), i);
  }
  assert_int_equal(graph_layout_pick(layout, chart, (SDL_Point){-7, -7}, 6), -1);
}

// ---- Tests -------------------------------------------------------------------------------------

static void nothing_overlaps_and_each_line_can_be_followed_and_clicked(void **state) {
  (void)state;
  for (int round = 0; round < 400; round++) {
    seed = (uint64_t)round;
    machine_chart chart = random_chart();
    int em = 11 + random_below(16);
    graph_layout layout = lay_out(&chart, em, em * (20 + random_below(100)));
    check_layout(&layout, &chart);
    graph_layout_free(&layout);
  }
}

static void a_chain_reads_from_left_to_right_and_breaks_to_fit(void **state) {
  (void)state;
  machine_chart chart = bare_chart(MOST_STATES);
  for (int i = 1; i < MOST_STATES; i++) link_states(&chart, i - 1, i);
  for (int width = 400; width <= 1600; width += 300) {
    graph_layout layout = lay_out(&chart, 13, width);
    check_layout(&layout, &chart);
    assert_in_range(layout.size.x, width / 2, width);
    for (const SDL_Rect *box = layout.states + 1; box < layout.states + MOST_STATES; box++)
      assert_true(box->y == box[-1].y ? box->x > box[-1].x : box->y > box[-1].y && box->x == 0);
    graph_layout_free(&layout);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(nothing_overlaps_and_each_line_can_be_followed_and_clicked),
      TEST(a_chain_reads_from_left_to_right_and_breaks_to_fit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
