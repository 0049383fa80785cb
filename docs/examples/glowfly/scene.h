/* Drawing. It reads the game and changes nothing, so a replay can do without it. */
#ifndef GLOWFLY_SCENE_H
#define GLOWFLY_SCENE_H

#include "game.h"

#include <SDL.h>

void scene_draw(SDL_Renderer *renderer, const struct game *game);

#endif
