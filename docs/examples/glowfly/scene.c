#include "scene.h"

#include "brush.h"

enum color {
    WHITE = 0xFFFBE8,
    LIME = 0xD4FF6A,
    GOLD = 0xFFC24D,
    AQUA = 0x7DE8FF,
    MIST = 0xA9B4E0,
    ROSE = 0xFF6B8B,
    BAT = 0x9A6CD6,
    SHADE = 0x060B1C
};

static const float middle = GARDEN_WIDTH / 2.0F;

struct scene {
    SDL_Renderer *renderer;
    float seconds;
};

static struct brush ink(const struct scene *scene, uint32_t rgb, float radius, float opacity)
{
    return (struct brush){scene->renderer, rgb, opacity, radius, 0};
}

static SDL_FPoint in_pixels(struct point point)
{
    return (SDL_FPoint){(float)point.x / PIXEL, (float)point.y / PIXEL};
}

static float wave(const struct scene *scene, float pace, float phase)
{
    return SDL_sinf(scene->seconds * pace + phase);
}

/* `dawn` goes from 0 to 1. The same seed in every frame keeps the stars in their places. */
static void draw_sky(const struct scene *scene, float dawn)
{
    uint32_t warmth = (uint32_t)(dawn * dawn * dawn * 60);
    SDL_FRect sky = {0, 0, GARDEN_WIDTH, GARDEN_HEIGHT};
    brush_gradient(ink(scene, 0x080B26, 0, 1), sky, 0x27407A + warmth * 0x030100);
    uint32_t random = 7;
    for (int i = 0; i < 70; i++) {
        float x = (float)random_up_to(&random, GARDEN_WIDTH);
        float y = (float)random_up_to(&random, 380);
        brush_dot(ink(scene, MIST, (float)(i % 3) * 0.3F, 0.6F + 0.3F * wave(scene, 2, x)), x, y);
    }
    brush_glow(ink(scene, MIST, 170, 0.55F), MOON_X, MOON_Y);
    brush_dot(ink(scene, 0xE4E6F5, MOON_RADIUS, 1), MOON_X, MOON_Y);
    brush_dot(ink(scene, MIST, 10, 0.45F), MOON_X - 14, MOON_Y - 12);
    brush_dot(ink(scene, MIST, 7, 0.45F), MOON_X + 18, MOON_Y + 8);
    brush_dot(ink(scene, MIST, 5, 0.45F), MOON_X - 6, MOON_Y + 22);
}

static void draw_plants(const struct scene *scene)
{
    uint32_t random = 11;
    for (int i = 0; i < 26; i++) {
        bool is_far = i < 13;
        float x = (float)(i % 13 * 80 + random_up_to(&random, 40) - 20);
        float radius = (float)(50 + random_up_to(&random, 45));
        brush_dot(ink(scene, is_far ? 0x182B57 : 0x0F1D3F, radius, 1), x, is_far ? 500 : 555);
    }
    for (int i = 0; i < 96; i++) {
        bool is_flower = i % 8 == 3;
        float x = (float)(i * 10 + random_up_to(&random, 10));
        float y = (float)(GARDEN_HEIGHT - (is_flower ? 65 : 15) - random_up_to(&random, 45));
        float tip = x + (float)random_up_to(&random, 24) - 12 + 5 * wave(scene, 1.3F, x / 90);
        SDL_FPoint blade[] = {{tip, y}, {x - 2.5F, GARDEN_HEIGHT}, {x + 2.5F, GARDEN_HEIGHT}};
        brush_fan(ink(scene, SHADE, 0, 1), blade, 3);
        for (int petal = 0; is_flower && petal < 5; petal++) {
            float angle = x + (float)petal * 1.2566F;
            struct brush brush = ink(scene, i % 16 == 3 ? 0x9A5596 : 0x5563B8, 4, 1);
            brush_dot(brush, tip + 6 * SDL_cosf(angle), y + 6 * SDL_sinf(angle));
        }
        if (is_flower) brush_dot(ink(scene, 0xC9A86A, 2.5F, 1), tip, y);
    }
}

static void draw_spark(const struct scene *scene, const struct spark *spark)
{
    SDL_FPoint at = in_pixels(spark->at);
    uint32_t rgb = spark->worth > 1 ? GOLD : AQUA;
    float grown = SDL_min((float)spark->age / 15, 1);
    float size = grown * ((spark->worth > 1 ? 15.0F : 11.0F) + 2 * wave(scene, 6, at.x));
    brush_glow(ink(scene, rgb, 3.6F * size, 0.6F), at.x, at.y);
    brush_line(ink(scene, rgb, 0.7F, 1), at.x - size, at.y, at.x + size, at.y);
    brush_line(ink(scene, rgb, 0.7F, 1), at.x, at.y - size, at.x, at.y + size);
    brush_dot(ink(scene, WHITE, size / 4, 1), at.x, at.y);

    float faded = (float)spark->age / 40;
    if (spark->gathered_points == 0 || faded >= 1) return;
    at = in_pixels(spark->gathered_at);
    for (int i = 0; i < 9; i++) {
        float reach = 55 * SDL_sqrtf(faded);
        float angle = (float)i * 0.698F;
        brush_dot(ink(scene, LIME, 2, 1 - faded), at.x + reach * SDL_cosf(angle),
                  at.y + reach * SDL_sinf(angle));
    }
    brush_text(ink(scene, WHITE, 1.1F, 2 - 2 * faded), at.x, at.y - 20 - 30 * faded, 0.5F, "+%d",
               spark->gathered_points);
}

static void draw_bat(const struct scene *scene, SDL_FPoint at, float phase)
{
    static const SDL_FPoint outline[] = {{0, 0},  {4, -4}, {17, -10}, {35, 3},
                                         {24, 1}, {19, 8}, {12, 3},   {4, 8}};
    float flap = 0.45F * wave(scene, 13, phase);
    brush_dot(ink(scene, BAT, 8, 1), at.x, at.y);
    for (int i = 0; i < 2; i++) {
        float side = i == 0 ? -1 : 1;
        SDL_FPoint wing[SDL_arraysize(outline)];
        for (size_t j = 0; j < SDL_arraysize(outline); j++) {
            wing[j].x = at.x + side * outline[j].x;
            wing[j].y = at.y + outline[j].y + flap * outline[j].x;
        }
        brush_fan(ink(scene, BAT, 0.3F, 1), wing, SDL_arraysize(wing));
        SDL_FPoint ear[] = {
            {at.x + side * 6, at.y - 14}, {at.x + side * 7, at.y}, {at.x, at.y - 5}};
        brush_fan(ink(scene, BAT, 0.3F, 1), ear, 3);
        brush_dot(ink(scene, WHITE, 1.4F, 1), at.x + side * 3.5F, at.y - 2);
    }
}

static void draw_firefly(const struct scene *scene, SDL_FPoint at, float facing, float light)
{
    uint32_t rgb = light < 0.5F ? ROSE : LIME;
    float beat = 4 * wave(scene, 45, 0);
    float neck = at.x + facing * 7;
    brush_glow(ink(scene, rgb, 50 + 40 * light, 0.65F), at.x, at.y);
    brush_line(ink(scene, AQUA, 5, 0.7F), neck, at.y - 8, at.x - facing * (7 + beat), at.y - 19);
    brush_line(ink(scene, WHITE, 4, 0.5F), neck, at.y - 8, at.x + facing * (4 + beat), at.y - 21);
    brush_line(ink(scene, rgb, 9, 1), at.x - facing * 6, at.y + 3, at.x, at.y);
    brush_dot(ink(scene, WHITE, 5, 1), at.x - facing * 5, at.y + 3);
    brush_line(ink(scene, 0x55429A, 6.5F, 1), neck, at.y - 2, neck + facing * 7, at.y - 4);
    brush_dot(ink(scene, WHITE, 2, 1), neck + facing * 9, at.y - 5);
}

static void draw_meter(const struct scene *scene, float x, float y, uint32_t rgb, float full)
{
    brush_line(ink(scene, MIST, 2, 0.25F), x - 60, y, x + 60, y);
    if (full > 0) brush_line(ink(scene, rgb, 2, 1), x - 60, y, x - 60 + 120 * SDL_min(full, 1), y);
}

static void draw_rival(const struct scene *scene, const struct duel *duel, float x, float y,
                       float align)
{
    if (duel->stage < DUEL_FLYING) return;
    uint32_t voice = playlog_get_voice(duel->client, duel->gamer, duel->rival_member);
    brush_text(ink(scene, ROSE, 1, 1), x, y, align, "%s %d%s", duel->rival_gamertag,
               duel->rival.score, voice & PLAYLOG_VOICE_TALKING ? "  talking" : "");
}

static void draw_lobby(const struct scene *scene, const struct duel *duel)
{
    brush_text(ink(scene, LIME, 2.5F, 1), middle, 190, 0.5F, "Waiting for a rival");
    if (!duel->is_ranked)
        brush_text(ink(scene, MIST, 1, 1), middle, 228, 0.5F, "Anyone on this network can join.");
    draw_firefly(scene, (SDL_FPoint){middle, 268 + 14 * wave(scene, 1.7F, 0)}, 1, 1);
    brush_text(ink(scene, MIST, 0.85F, 1), middle, 385, 0.5F, "%s    Home: Guide    Esc or B: back",
               duel->is_ranked ? "Enter or A: invite a friend" : "Enter or A: fly alone");
}

static void draw_ghost(const struct scene *scene, const struct ghost *ghost, int32_t tick)
{
    SDL_FPoint at = in_pixels(ghost->path[tick]);
    brush_glow(ink(scene, MIST, 45, 0.6F), at.x, at.y);
    for (int32_t age = SDL_min(tick, TRAIL_LENGTH - 1); age >= 0; age--) {
        float fresh = 1 - (float)age / TRAIL_LENGTH;
        at = in_pixels(ghost->path[tick - age]);
        brush_dot(ink(scene, age ? MIST : WHITE, 8 * fresh, 0.4F * fresh), at.x, at.y);
    }
}

static void draw_night(const struct scene *scene, const struct game *game)
{
    const struct night *night = &game->night;
    const struct firefly *firefly = &night->firefly;
    for (int i = 0; i < SPARKS; i++)
        draw_spark(scene, &night->sparks[i]);
    if (game->ghost.is_racing) draw_ghost(scene, &game->ghost, night->tick);
    for (int i = 1; i < TRAIL_LENGTH; i++) {
        SDL_FPoint at = in_pixels(game->trail[(night->tick + i) % TRAIL_LENGTH]);
        float fresh = (float)i / TRAIL_LENGTH;
        brush_dot(ink(scene, firefly->dash_ticks ? WHITE : LIME, 4 * fresh, fresh / 2), at.x, at.y);
    }
    float light = firefly->dazed_ticks ? 0 : 1 + (float)SDL_min(firefly->combo, 20) / 12;
    draw_firefly(scene, in_pixels(firefly->at), firefly->speed.x < 0 ? -1 : 1, light);
    for (int i = 0; i < BATS && night->bats[i].speed.x != 0; i++)
        draw_bat(scene, in_pixels(night->bats[i].at), (float)i);

    int32_t left = (NIGHT_TICKS - night->tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    brush_text(ink(scene, WHITE, 1.9F, 1), 30, 34, 0, "%d", firefly->score);
    draw_rival(scene, &game->duel, 30, 70, 0);
    brush_text(ink(scene, left <= 10 ? ROSE : WHITE, 1.9F, 1), middle, 34, 0.5F, "%d", left);
    brush_text(ink(scene, MIST, 0.9F, 1), 870, 28, 0.5F, "Lantern");
    draw_meter(scene, 870, 45, GOLD, (float)firefly->sparks / LANTERN_SPARKS);
    if (firefly->combo > 1) {
        brush_text(ink(scene, LIME, 0.9F, 1), 250, 28, 0.5F, "Combo %d", firefly->combo);
        draw_meter(scene, 250, 45, LIME, (float)firefly->combo_ticks / COMBO_TICKS);
    }
    if (scene->seconds < 4)
        brush_text(ink(scene, MIST, 1, 4 - scene->seconds), middle, 370, 0.5F,
                   "Arrows or stick: fly    Space or A: dash");
}

static void draw_title(const struct scene *scene, const struct game *game)
{
    struct brush halo = ink(scene, LIME, 6, 0.06F);
    halo.blur = 18;
    brush_text(halo, middle, 140, 0.5F, "Glowfly");
    brush_text(ink(scene, LIME, 6, 1), middle, 140, 0.5F, "Glowfly");
    brush_text(ink(scene, MIST, 1, 1), middle, 208, 0.5F,
               "Gather sparks. Dodge bats. Last until dawn.");
    SDL_FPoint at = {middle + 330 * wave(scene, 0.5F, -1), 268 + 14 * wave(scene, 1.7F, 0)};
    draw_firefly(scene, at, wave(scene, 0.5F, 0.57F) < 0 ? -1 : 1, 1);
    draw_bat(scene, (SDL_FPoint){800, 195 + 12 * wave(scene, 1.1F, 0)}, 0);
    if (game->gamer) brush_text(ink(scene, LIME, 0.8F, 1), at.x, at.y + 28, 0.5F, "%s", game->name);
    brush_text(ink(scene, WHITE, 1.5F, 1), middle, 345, 0.5F, "Enter or A: %s%s",
               game->gamer ? "fly" : "sign in", game->gamer ? "    R or X: duel" : "");
    brush_text(ink(scene, MIST, 0.85F, 1), middle, 385, 0.5F,
               "N or Y: name your firefly    Home: Guide    Esc or B: quit");
}

static void draw_results(const struct scene *scene, const struct game *game)
{
    const struct firefly *firefly = &game->night.firefly;
    struct brush panel = ink(scene, SHADE, 120, 0.6F);
    panel.blur = 150;
    brush_line(panel, middle - 90, 255, middle + 90, 255);
    brush_text(ink(scene, MIST, 1.2F, 1), middle, 100, 0.5F, "%s saw the dawn", game->name);
    brush_text(ink(scene, LIME, 4.5F, 1), middle, 160, 0.5F, "%d", firefly->score);
    brush_text(ink(scene, WHITE, 1, 1), middle, 218, 0.5F, "Sparks %d    Best combo %d    Bites %d",
               firefly->sparks, firefly->best_combo, firefly->bites);
    draw_rival(scene, &game->duel, middle, 62, 0.5F);
    brush_text(ink(scene, GOLD, 0.9F, 1), middle, 262, 0.5F, "%s",
               game->duel.is_ranked && game->duel.stage >= DUEL_FLYING ? "Best in a duel"
                                                                       : "Brightest this week");
    for (uint32_t i = 0; i < game->leader_count; i++) {
        const struct leader *leader = &game->leaders[i];
        struct brush brush = ink(scene, WHITE, 1, 1);
        float y = 288 + 24 * (float)i;
        brush_text(brush, middle - 160, y, 0, "%u %s", i + 1, leader->gamertag);
        brush_text(brush, middle + 160, y, 1, "%lld", (long long)leader->score);
        if (leader->proof != PLAYLOG_PROOF_NONE)
            brush_text(ink(scene, MIST, 0.7F, 1), middle + 175, y, 0, "%s",
                       leader->proof == PLAYLOG_PROOF_PROVEN ? "proven" : "pending");
    }
    if (game->awaits_proof)
        brush_text(ink(scene, MIST, 0.7F, 1), middle, 357, 0.5F, "Your best night awaits proof");
    brush_text(ink(scene, WHITE, 0.9F, scene->seconds), middle, 378, 0.5F,
               "Enter or A: again    %sEsc or B: back",
               game->ghost.is_ready ? "R or X: race the leader    " : "");
}

void scene_draw(SDL_Renderer *renderer, const struct game *game)
{
    struct scene scene = {renderer, (float)game->screen_ticks / TICKS_PER_SECOND};
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    draw_sky(&scene, game->screen == SCREEN_TITLE ? 0 : (float)game->night.tick / NIGHT_TICKS);
    draw_plants(&scene);
    if (game->screen == SCREEN_TITLE) draw_title(&scene, game);
    if (game->screen == SCREEN_LOBBY) draw_lobby(&scene, &game->duel);
    if (game->screen == SCREEN_NIGHT) draw_night(&scene, game);
    if (game->screen == SCREEN_RESULTS) draw_results(&scene, game);
}
