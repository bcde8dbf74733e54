#include "workbench/panels/panel_table.h"

#include "base/memory.h"

#include <stdlib.h>

// Each row is a panel_type, then the key and the label of its switch. A panel with no switch is
// always on, and one with a switch starts off. Events and docks take the panels in this order.
#define PANELS(ROW)                                                                                \
  ROW(inspector_panel, 0, NULL)                                                                    \
  ROW(machine_panel, 0, NULL)                                                                      \
  ROW(link_panel, 0, NULL)                                                                         \
  ROW(settings_panel, SDL_SCANCODE_F10, "Settings")                                                \
  ROW(input_panel, 0, NULL)                                                                        \
  ROW(timeline_panel, 0, NULL)                                                                     \
  ROW(editor_panel, SDL_SCANCODE_F2, "Scene editor")

#define DECLARATION(type, key, label) extern const panel_type type;
#define INITIALISER(type, key, label) {&(type), key, label},

PANELS(DECLARATION)

static const struct {
  const panel_type *type;
  SDL_Scancode key;
  const char *label;
} table[] = {PANELS(INITIALISER)};

enum { PANEL_COUNT = COUNT_OF(table), SECTIONS_EACH = COUNT_OF(table->type->sections) };

// ---- Switches and events -----------------------------------------------------------------------

void panel_table_init(panel_table *self, panel shared, toolbar *switches) {
  *self = (panel_table){.slots = allocate(PANEL_COUNT, sizeof(panel_slot))};
  for (int i = 0; i < PANEL_COUNT; i++) {
    panel_slot *slot = &self->slots[i];
    *slot = (panel_slot){.panel = shared, .type = table[i].type, .on = !table[i].label};
    slot->panel.state = allocate(1, slot->type->state_size);
    if (table[i].label) toolbar_add(switches, table[i].key, table[i].label, &slot->on);
  }
}

void panel_table_free(panel_table *self) {
  panel_table_close(self);
  for (panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    if (slot->type->free) slot->type->free(&slot->panel);
    free(slot->panel.state);
  }
  free(self->slots);
}

bool panel_table_reserves(SDL_Scancode key) {
  for (int i = 0; i < PANEL_COUNT; i++) {
    if (key == table[i].key) return true;
    for (int k = 0; k < COUNT_OF(table->type->reserved_keys); k++) {
      if (key == table[i].type->reserved_keys[k]) return true;
    }
  }
  return false;
}

static void close_slot(panel_slot *slot) {
  if (slot->open && slot->type->close) slot->type->close(&slot->panel);
  slot->open = false;
}

void panel_table_follow_switches(panel_table *self) {
  for (panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    if (!slot->on) {
      close_slot(slot);
    } else if (!slot->open) {
      slot->on = slot->open = !slot->type->open || slot->type->open(&slot->panel);
    }
  }
}

void panel_table_close(panel_table *self) {
  for (int i = 0; i < PANEL_COUNT; i++) close_slot(&self->slots[i]);
}

panel_slot *panel_table_previewer(const panel_table *self) {
  for (panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    if (slot->open && slot->type->preview) return slot;
  }
  return NULL;
}

panel_slot *panel_table_unsaved(const panel_table *self) {
  for (panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    if (slot->type->has_unsaved && slot->type->has_unsaved(&slot->panel)) return slot;
  }
  return NULL;
}

static bool is_active(const panel_table *self, const panel_slot *slot) {
  const panel_slot *previewer = panel_table_previewer(self);
  return previewer ? slot == previewer : slot->open;
}

bool panel_table_handle(panel_table *self, const SDL_Event *event) {
  for (panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    if (!is_active(self, slot)) continue;
    if (slot->type->handle && slot->type->handle(&slot->panel, event)) return true;
    if (slot->type->preview && event_key(event) == SDL_SCANCODE_ESCAPE) {
      slot->on = false;
      return true;
    }
  }
  return false;
}

// ---- Docks -------------------------------------------------------------------------------------

typedef struct section_list {
  struct owned_section {
    const panel *owner;
    const panel_section *section;
  } items[PANEL_COUNT * SECTIONS_EACH];
  int count;
} section_list;

// The active sections of a dock, sorted by how they are laid out.
typedef struct dock_contents {
  section_list strips, lists, fillers;
} dock_contents;

// Adds the sections that belong in `home`. `moved` is whether they are to go in another dock.
static void gather(const panel_table *self, dock home, bool moved, dock_contents *into) {
  for (const panel_slot *slot = self->slots; slot < self->slots + PANEL_COUNT; slot++) {
    for (int i = 0; i < SECTIONS_EACH && is_active(self, slot); i++) {
      const panel_section *section = &slot->type->sections[i];
      if (section->dock != home || !(section->list || section->draw)) continue;
      section_list *kind = section->list ? &into->lists : &into->fillers;
      if (section->height && !(moved && section->list)) kind = &into->strips;
      kind->items[kind->count++] = (struct owned_section){&slot->panel, section};
    }
  }
}

static int height_of_dock(const panel_table *self, dock place, int room) {
  dock_contents contents = {0};
  gather(self, place, false, &contents);
  int height = 0;
  for (int i = 0; i < contents.strips.count; i++) {
    struct owned_section strip = contents.strips.items[i];
    height += strip.section->height(strip.owner, room) + (i > 0 ? ui_seam(strip.owner->ui) : 0);
  }
  return height;
}

int panel_table_bottom_height(const panel_table *self, int room) {
  return height_of_dock(self, DOCK_BOTTOM, room);
}

void panel_table_fit_centre(const panel_table *self, window_layout *layout) {
  if (SDL_RectEmpty(&layout->docks[DOCK_RIGHT])) return;
  int height = height_of_dock(self, DOCK_CENTRE, layout->docks[DOCK_RIGHT].h);
  layout->docks[DOCK_CENTRE] = cut_bottom(&layout->viewport, height);
}

static void draw_column(const struct owned_section *items, int count, SDL_Rect area, int *scroll) {
  column rows = column_begin(items->owner->ui, area, scroll);
  for (int i = 0; i < count; i++) items[i].section->list(items[i].owner, &rows);
  column_end(&rows);
}

static void draw_section(struct owned_section item, SDL_Rect area) {
  int unscrolled = 0;
  if (item.section->draw) {
    item.section->draw(item.owner, area);
  } else {
    draw_column(&item, 1, area, &unscrolled);
  }
}

// Beside sections that fill the dock, the column gets the lowest third.
static void draw_dock(panel_table *self, const dock_contents *contents, SDL_Rect area, int room) {
  const section_list *lists = &contents->lists, *fillers = &contents->fillers;
  for (int i = 0; i < contents->strips.count; i++) {
    struct owned_section strip = contents->strips.items[i];
    draw_section(strip, cut_bottom(&area, strip.section->height(strip.owner, room)));
    cut_bottom(&area, ui_seam(strip.owner->ui));
  }
  SDL_Rect rows = cut_bottom(&area, lists->count ? area.h / (fillers->count ? 3 : 1) : 0);
  for (int i = 0; i < fillers->count; i++)
    draw_section(fillers->items[i], cut_top(&area, area.h / (fillers->count - i)));
  if (lists->count > 0)
    draw_column(lists->items, lists->count, rows, &self->scroll[lists->items->section->dock]);
}

void panel_table_draw(panel_table *self, const window_layout *layout) {
  for (dock place = 0; place < DOCK_COUNT; place++) {
    SDL_Rect area = layout->docks[place];
    if (SDL_RectEmpty(&area)) continue;
    dock_contents contents = {0};
    gather(self, place, false, &contents);
    if (place == DOCK_RIGHT && layout->docks[DOCK_LEFT].w == 0)
      gather(self, DOCK_LEFT, true, &contents);
    int room = place == DOCK_BOTTOM ? layout->area.h : layout->docks[DOCK_RIGHT].h;
    draw_dock(self, &contents, area, room);
  }
}
