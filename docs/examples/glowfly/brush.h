/* Soft shapes and a stroke font, from untextured triangles. */
#ifndef GLOWFLY_BRUSH_H
#define GLOWFLY_BRUSH_H

#include <SDL.h>

struct brush {
    SDL_Renderer *renderer;
    uint32_t rgb;
    float opacity;
    float radius;
    float blur; /* How far beyond the radius it fades out. */
};

void brush_line(struct brush brush, float x, float y, float to_x, float to_y);
void brush_dot(struct brush brush, float x, float y);

/* A light of this radius, added to what is there. */
void brush_glow(struct brush brush, float x, float y);

/* A shape whose outline is all in sight of its first point. */
void brush_fan(struct brush brush, const SDL_FPoint *points, int count);

/* Fades from the brush's colour at the top to another at the bottom. */
void brush_gradient(struct brush brush, SDL_FRect area, uint32_t bottom_rgb);

/* Capitals, 12 radii high, centred on `y`. An `anchor` of 0 starts them at `x`; 1 ends them there.
 */
void brush_text(struct brush brush, float x, float y, float anchor, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(5);

#endif
