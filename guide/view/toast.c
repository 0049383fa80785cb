/* A toast, at one of nine places on the screen. */
#include "guide/view/pages/trophy.h"
#include "guide/view/pictures.h"
#include "guide/view/widgets.h"

#include <math.h>

#define FADE_SECONDS 0.25F

/* Within the part of a television that is sure to be seen. */
static struct box place_of(const struct stage *stage, float offset)
{
    const struct guide *guide = stage->viewer.session->guide;
    if (guide->screen.kind == SCREEN_SYSTEM && !guide->screen.question) return toast_berth();
    /* Another screen has its keys and hints at the bottom, and room in the middle of its top. */
    bool gives_way =
        guide->screen.kind != SCREEN_NONE && guide->toasts.position >= PLAYLOG_BOTTOM_LEFT;
    uint32_t position = gives_way ? PLAYLOG_TOP_CENTER : guide->toasts.position;
    uint32_t row = position / 3;
    struct box screen = canvas_screen(&stage->canvas);
    struct box safe = inset(screen, screen.width * 0.04F, screen.height * 0.05F);
    return (struct box){safe.x + (safe.width - TOAST_WIDTH) * (float)(position % 3) / 2,
                        safe.y + (safe.height - TOAST_HEIGHT) * (float)row / 2 +
                            (row == 0 ? -offset : offset),
                        TOAST_WIDTH, TOAST_HEIGHT};
}

static void draw_lines(struct stage *stage, struct box box, struct span above, color tint,
                       struct span below)
{
    box = middle(box, box.width, 52);
    draw_text(stage, above, cut_top(&box, 22), bold(15, tint));
    draw_text(stage, below, box, bold(21, COLOR_TEXT));
}

static void draw_progress(struct stage *stage, struct box box, const struct trophy *trophy)
{
    box = middle(box, box.width, 56);
    draw_text(stage, trophy->definition.name, cut_top(&box, 30), bold(19, COLOR_TEXT));
    draw_trophy_progress(stage, box, trophy);
}

static bool has_several_players(const struct session *session)
{
    uint32_t count = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        count += session->players[player] != 0;
    return count > 1;
}

static void draw_whose(struct stage *stage, struct box picture, const struct seat *seat)
{
    if (has_several_players(stage->viewer.session))
        draw_seat_face(stage, (struct box){picture.x - 6, picture.y + 42, 28, 28}, seat);
}

static void draw_content(struct stage *stage, struct box box, const struct toast *toast)
{
    const struct session *session = stage->viewer.session;
    struct owner owner = {&stage->viewer, session_seat(session, toast->seat), NULL};
    if (!owner.seat) return;
    struct box picture = cut_left(&box, box.height);
    box = inset(box, 8, 0);
    cut_left(&box, 8);
    if (toast->kind == TOAST_SIGNED_IN || toast->kind == TOAST_SIGNED_OUT) {
        bool is_in = toast->kind == TOAST_SIGNED_IN;
        draw_seat_face(stage, picture, owner.seat);
        draw_lines(stage, box, say(stage, is_in ? PHRASE_signed_in : PHRASE_signed_out),
                   is_in ? COLOR_GOOD : COLOR_MUTED, span_of(owner.seat->gamertag));
        return;
    }

    if (toast->kind >= TOAST_FRIEND_REQUEST) {
        static const enum phrase kinds[] = {PHRASE_friend_request, PHRASE_new_message,
                                            PHRASE_party_invitation, PHRASE_match_invitation};
        struct span sender = shown_gamertag(names_get(&session->gamertags, toast->subject));
        draw_face(stage, picture, toast->seat, sender);
        draw_whose(stage, picture, owner.seat);
        draw_lines(stage, box, say(stage, kinds[toast->kind - TOAST_FRIEND_REQUEST]), COLOR_CALM,
                   sender);
        return;
    }

    struct trophy trophy = trophy_of_key(owner, toast_key(toast, session));
    draw_trophy_picture(stage, picture, &trophy, true);
    draw_whose(stage, picture, owner.seat);
    if (toast->kind == TOAST_PROGRESS) {
        trophy.attainment.tally = toast->tally;
        trophy.attainment.progress = progress_towards(toast->tally, trophy.definition.threshold);
        draw_progress(stage, box, &trophy);
        return;
    }
    if (trophy.definition.score > 0)
        draw_score(stage, &box, say_number(stage, trophy.definition.score), 22, COLOR_TEXT);
    cut_right(&box, 8);
    draw_lines(stage, box, say(stage, PHRASE_unlocked), COLOR_LAMP, trophy.definition.name);
}

void draw_toast(struct stage *stage)
{
    const struct scene *scene = stage->scene;
    float nearest_end = fminf(scene->toast_age, TOAST_SECONDS - scene->toast_age);
    float absence = scene->is_animated ? fmaxf(1 - nearest_end / FADE_SECONDS, 0) : 0;
    stage->canvas.opacity = 1 - absence;
    struct box box = place_of(stage, 24 * absence * absence);

    uint32_t hotspots = stage->hotspot_count;
    draw_panel(stage, box, 22);
    stage->hotspot_count = hotspots; /* A toast takes no input. */
    if (scene->toast->kind == TOAST_AWARD) canvas_outline(&stage->canvas, box, 22, 2, COLOR_LAMP);
    draw_content(stage, inset(box, 12, 12), scene->toast);
}
