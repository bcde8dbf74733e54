// Values that are being tried in place of the rules' settings, and the Lua that would keep them.
#ifndef ENGINE_TRIED_SETTINGS_H
#define ENGINE_TRIED_SETTINGS_H

#include <md25/plugin.h>

// A zeroed one is empty. It owns its strings.
typedef struct tried_settings {
  md25_override *items;
  int count;
} tried_settings;

void tried_settings_free(tried_settings *self);
tried_settings tried_settings_copy(const tried_settings *self);

// Tries a value for a setting. The one that the files give it ends the trial.
void tried_settings_set(tried_settings *self, const md25_setting *setting, md25_value value);

// The value that is being tried for a setting, or NULL.
const md25_value *tried_settings_find(const tried_settings *self, const md25_setting *setting);

// The value that the rules see.
md25_value tried_settings_value(const tried_settings *self, const md25_setting *setting);

// Forgets the values that the files now give, and those of settings that are gone or have changed
// type.
void tried_settings_prune(tried_settings *self, const md25_api *api, md25_rules *rules);

// A setting's key in its own table, as Lua spells it: `pace` or `[2]`.
const char *setting_key(const md25_api *api, md25_rules *rules, const md25_setting *setting);

// `settings = { ... },` for rules that extend these, with all that is tried. The caller frees it.
char *tried_settings_as_lua(const tried_settings *self, const md25_api *api, md25_rules *rules);

#endif
