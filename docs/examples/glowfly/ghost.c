#include "game.h"

#include <string.h>

void ghost_load(struct ghost *ghost, const playlog_ghost *run, int64_t score)
{
    struct start start;
    ghost->is_ready = false;
    if (!start_read(run->checkpoint, run->checkpoint_size, &start)) return;
    struct night *night = &start.night;
    ghost->seed = start.seed;
    ghost->path[0] = night->firefly.at;

    bool wants_dash = false;
    for (uint32_t i = 0; i < run->input_count; i++) {
        struct controls controls;
        if (run->inputs[i].size != sizeof controls) return;
        memcpy(&controls, run->inputs[i].data, sizeof controls);
        if (controls.pressed & BUTTON_CONFIRM) wants_dash = true;
        for (uint8_t tick = 0; tick < controls.ticks; tick++) {
            night_step(night, (struct steering){controls.x, controls.y, wants_dash});
            wants_dash = false;
            ghost->path[night->tick] = night->firefly.at;
        }
    }
    ghost->is_ready = night->tick == NIGHT_TICKS && night->firefly.score == score;
}
