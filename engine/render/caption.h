// Words for what a picture shows.
#ifndef ENGINE_CAPTION_H
#define ENGINE_CAPTION_H

#include <md25/md25.h>

// Names each scene that is playing, once, as in "run + fire_a". It is cut short to fit.
void caption_scenes(char *caption, size_t size, const md25_pose *pose);

#endif
