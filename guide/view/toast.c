/* A toast, at one of nine places on the screen. */
#include "guide/view/pages/pages.h"

#include <math.h>

#define FADE_SECONDS 0.25F

/* Places the toast within the part of a television that is sure to be seen. */
static struct box place_of(const struct ui *ui, float offset)
{
    const struct guide *guide = ui->viewer.session->guide;
    if (guide->screen.kind == SCREEN_SYSTEM && !guide->screen.question) return toast_slot();
    /* Another screen has its keys and hints at the bottom, and room in the middle of its top. */
    bool gives_way =
        guide->screen.kind != SCREEN_NONE && guide->toasts.position >= PLAYLOG_BOTTOM_LEFT;
    uint32_t position = gives_way ? PLAYLOG_TOP_CENTER : guide->toasts.position;
    uint32_t row = position / 3;
    /* The game has chosen a place that is free of its own display, so that is not mirrored. */
    uint32_t column = ui->is_mirrored ? 2 - position % 3 : position % 3;
    struct box screen = canvas_screen(&ui->canvas);
    struct box safe = inset(screen, screen.width * 0.04F, screen.height * 0.05F);
    return (struct box){safe.x + (safe.width - TOAST_WIDTH) * (float)column / 2,
                        safe.y + (safe.height - TOAST_HEIGHT) * (float)row / 2 +
                            (row == 0 ? -offset : offset),
                        TOAST_WIDTH, TOAST_HEIGHT};
}

static void draw_lines(struct ui *ui, struct box box, struct span above, color tint,
                       struct span below)
{
    box = middle(box, box.width, 52);
    draw_text(ui, above, cut_top(&box, 22), bold(15, tint));
    draw_text(ui, below, box, bold(21, COLOR_TEXT));
}

/* Adds the face of the toast's player to its picture, if several are signed in. */
static void draw_whose(struct ui *ui, struct box picture, const struct seat *seat)
{
    uint32_t count = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        count += ui->viewer.session->players[player] != 0;
    if (count > 1) draw_seat_face(ui, (struct box){picture.x - 6, picture.y + 42, 28, 28}, seat);
}

static void draw_sign_out(struct ui *ui, struct box box, playlog_sign_out_reason reason,
                          struct span gamertag)
{
    static const enum phrase phrases[] = {
        [PLAYLOG_REASON_NONE] = PHRASE_signed_out,
        [PLAYLOG_REASON_PLAYER] = PHRASE_signed_out,
        [PLAYLOG_REASON_BANNED] = PHRASE_out_banned,
        [PLAYLOG_REASON_NEW_PASSWORD] = PHRASE_out_new_password,
        [PLAYLOG_REASON_OUTDATED] = PHRASE_out_outdated,
        [PLAYLOG_REASON_REVOKED] = PHRASE_out_revoked,
        [PLAYLOG_REASON_ERASED] = PHRASE_out_erased,
        [PLAYLOG_REASON_EXPIRED] = PHRASE_out_expired,
        [PLAYLOG_REASON_UNKNOWN] = PHRASE_out_unknown,
    };
    draw_lines(ui, box, say(ui, phrases[reason]),
               reason > PLAYLOG_REASON_PLAYER ? COLOR_BAD : COLOR_MUTED, gamertag);
}

static void draw_content(struct ui *ui, struct box box, const struct toast *toast)
{
    const struct session *session = ui->viewer.session;
    struct owner owner = {&ui->viewer, session_seat(session, toast->seat), NULL};
    struct box picture = cut_left(&box, box.height);
    box = inset(box, 8, 0);
    cut_left(&box, 8);
    if (toast->kind == TOAST_SIGN_IN_REFUSED) {
        struct span gamertag =
            shown_gamertag(names_get(&session->gamertags, toast->refused.name_id));
        draw_face(ui, picture, 0, gamertag);
        draw_sign_out(ui, box, toast->refused.reason, gamertag);
        return;
    }
    if (!owner.seat) return;
    if (toast->kind == TOAST_MICROPHONE) {
        draw_framed_icon(ui, picture, 16, ICON_MICROPHONE);
        draw_lines(ui, box, say(ui, PHRASE_microphone_on), COLOR_GOOD,
                   seat_shown_name(session, owner.seat));
        return;
    }
    if (toast->kind == TOAST_SIGNED_IN || toast->kind == TOAST_SIGNED_OUT) {
        struct span name = seat_shown_name(session, owner.seat);
        draw_seat_face(ui, picture, owner.seat);
        if (toast->kind == TOAST_SIGNED_IN)
            draw_lines(ui, box, say(ui, PHRASE_signed_in), COLOR_GOOD, name);
        else
            draw_sign_out(ui, box, owner.seat->sign_out_reason, name);
        return;
    }

    if (toast->kind != TOAST_AWARD && toast->kind != TOAST_PROGRESS) {
        static const enum phrase titles[] = {
            [TOAST_FRIEND_REQUEST] = PHRASE_friend_request,
            [TOAST_MESSAGE] = PHRASE_new_message,
            [TOAST_PARTY_INVITATION] = PHRASE_party_invitation,
            [TOAST_MATCH_INVITATION] = PHRASE_match_invitation,
        };
        struct span sender = shown_gamertag(names_get(&session->gamertags, toast->sender));
        draw_face(ui, picture, toast->seat, sender);
        draw_whose(ui, picture, owner.seat);
        draw_lines(ui, box, say(ui, titles[toast->kind]), COLOR_INFO,
                   say_gamer(ui, toast->seat, sender));
        return;
    }

    struct shown_achievement achievement = achievements_by_key(owner, toast_key(toast, session));
    draw_achievement_picture(ui, picture, &achievement, true);
    draw_whose(ui, picture, owner.seat);
    if (toast->kind == TOAST_PROGRESS) {
        achievement.attainment.tally = toast->tally;
        achievement.attainment.progress =
            progress_towards(toast->tally, achievement.definition.threshold);
        box = middle(box, box.width, 56);
        draw_text(ui, achievement.definition.name, cut_top(&box, 30), bold(19, COLOR_TEXT));
        draw_achievement_progress(ui, box, &achievement);
        return;
    }
    if (achievement.definition.score > 0)
        draw_score(ui, &box, achievement.definition.score, 22, COLOR_TEXT);
    cut_right(&box, 8);
    draw_lines(ui, box, say(ui, PHRASE_unlocked), COLOR_ACCENT, achievement.definition.name);
}

void draw_toast(struct ui *ui)
{
    const struct scene *scene = ui->scene;
    float nearest_end = fminf(scene->toast_age, TOAST_SECONDS - scene->toast_age);
    float fade = scene->is_animated ? fmaxf(1 - nearest_end / FADE_SECONDS, 0) : 0;
    ui->canvas.opacity = 1 - fade;
    struct box box = place_of(ui, 24 * fade * fade);

    uint32_t hotspots = ui->hotspot_count;
    draw_panel(ui, box, 22);
    ui->hotspot_count = hotspots; /* A toast takes no input. */
    if (scene->toast->kind == TOAST_AWARD) canvas_outline(&ui->canvas, box, 22, 2, COLOR_ACCENT);
    draw_content(ui, inset(box, 12, 12), scene->toast);
}
