/* The sign-in panes. */
#include "guide/screens/sign_in.h"
#include "guide/screens/portrait.h"
#include "guide/view/online.h"
#include "guide/view/pictures.h"

#define PANE_HEADING 44.0F
#define ROW_PITCH 60.0F
#define PANE_GAP 16.0F

static void draw_profile(struct stage *stage, struct list_row row, const void *context)
{
    const struct free_profiles *profiles = context;
    struct canvas *canvas = &stage->canvas;
    struct box box = inset(row.box, 7, 7);
    struct box picture = cut_left(&box, box.height);
    cut_left(&box, 14);
    if (row.number < profiles->count) {
        const struct profile *profile =
            &stage->viewer.session->roster.profiles[profiles->numbers[row.number]];
        canvas_portrait(canvas, picture, portrait_of(profile));
        draw_text(stage, span_of(profile->gamertag), box, bold(20, COLOR_TEXT));
    } else if (stage->viewer.session->remote) {
        canvas_outline(canvas, picture, 11, 1.5F, COLOR_FAINT);
        canvas_icon(canvas, inset(picture, 10, 10), row.number ? ICON_PEOPLE : ICON_PERSON,
                    COLOR_LAMP);
        draw_text(stage, say(stage, row.number ? PHRASE_play_as_guest : PHRASE_use_account), box,
                  plain(20, COLOR_TEXT));
    } else {
        canvas_outline(canvas, picture, 11, 1.5F, COLOR_FAINT);
        canvas_icon(canvas, inset(picture, 11, 11), ICON_PLUS, COLOR_LAMP);
        draw_text(stage, say(stage, PHRASE_new_profile), box, plain(20, COLOR_TEXT));
    }
}

static void draw_signed_in(struct stage *stage, struct box box, const struct seat *seat)
{
    box = middle(box, box.width, 164);
    struct box picture = middle(cut_top(&box, 100), 100, 100);
    struct box badge = {picture.x + 76, picture.y + 76, 32, 32};
    draw_seat_face(stage, picture, seat);
    canvas_fill(&stage->canvas, badge, 16, COLOR_PAGE);
    canvas_fill(&stage->canvas, inset(badge, 3, 3), 13, COLOR_GOOD);
    canvas_icon(&stage->canvas, inset(badge, 8, 8), ICON_CHECK, COLOR_PANEL);
    cut_top(&box, 10);
    draw_text(stage, span_of(seat->gamertag), cut_top(&box, 30),
              centred(down_to(bold(22, COLOR_TEXT), 14)));
    draw_text(stage, say(stage, PHRASE_signed_in), box, centred(plain(16, COLOR_MUTED)));
}

/* Four lights, of which the player's own is lit. */
static void draw_player_lights(struct stage *stage, struct box *box, uint32_t player, color tint)
{
    for (uint32_t light = PLAYLOG_PLAYERS_MAX; light-- > 0;)
        canvas_fill(&stage->canvas, middle(cut_right(box, 14), 8, 8), 4,
                    light == player ? tint : COLOR_EDGE);
}

static void draw_pane(struct stage *stage, struct box box, uint32_t pane,
                      const struct free_profiles *profiles)
{
    const struct sign_in *it = &stage->screen->sign_in;
    uint32_t player = it->first_player + pane;
    const struct seat *seat = player_seat(stage->viewer.session, player);
    color tint = pane == it->active ? COLOR_LAMP : COLOR_MUTED;
    if (seat) tint = COLOR_GOOD;
    canvas_fill(&stage->canvas, box, 16, COLOR_PAGE);
    box = inset(box, 20, 0);
    cut_bottom(&box, 14);
    struct box heading = cut_top(&box, PANE_HEADING);
    draw_player_lights(stage, &heading, player, tint);
    draw_text(stage, say_with(stage, PHRASE_player, say_number(stage, player + 1)),
              inset(heading, 0, 10), bold(17, tint));
    if (seat) {
        draw_signed_in(stage, box, seat);
        return;
    }
    struct rows rows = {
        .list = it->lists[pane],
        .extent = profiles->extent,
        .has_focus = pane == it->active || stage->scene->uses_pad,
        .target = (pane + 1) * TARGET_PANE,
        .draw = draw_profile,
        .context = profiles,
    };
    draw_rows(stage, box, rows);
}

static void draw_naming(struct stage *stage)
{
    static const struct editor unrecorded = {.is_for_name = true, .key = KEY_COLUMNS};
    const struct editor *editor =
        stage->scene->private_field ? stage->scene->private_field : &unrecorded;
    struct span name = trimmed_name(editor);
    bool is_in_use = is_name_signed_in(stage->viewer.session, name);
    bool is_faulty = is_in_use || (name.size > 0 && !is_profile_name(name));
    struct prompt prompt = {say(stage, PHRASE_new_profile),
                            say(stage, is_in_use ? PHRASE_name_in_use : PHRASE_name_rule),
                            is_faulty ? COLOR_BAD : COLOR_MUTED, editor, false};
    draw_prompt(stage, &prompt);
}

void draw_sign_in(struct stage *stage)
{
    const struct sign_in *it = &stage->screen->sign_in;
    if (it->is_naming) {
        draw_naming(stage);
        return;
    }
    struct free_profiles profiles = sign_in_rows(it, stage->viewer.session);
    uint32_t across = it->pane_count > 1 ? 2 : 1;
    uint32_t down = it->pane_count / across;
    /* With few profiles the panes are shorter, though never too short for one who has signed in. */
    uint32_t needed = profiles.extent.rows > 3 ? profiles.extent.rows : 3;
    if (needed < profiles.extent.visible) profiles.extent.visible = needed;
    float pane_width = across == 1 ? 500 : 440;
    float pane_height = PANE_HEADING + (float)profiles.extent.visible * ROW_PITCH + 14;

    const float heading = 96;
    const float footer = 60;
    struct box panel = middle(stage_box(), (float)across * (pane_width + PANE_GAP) + 2 * PANE_GAP,
                              heading + (float)down * (pane_height + PANE_GAP) - PANE_GAP + footer);
    draw_panel(stage, panel, PANEL_RADIUS);
    struct box box = inset(panel, 1.5F * PANE_GAP, 0);
    struct box words = inset(cut_top(&box, heading), 8, 18);
    draw_text(stage, say(stage, PHRASE_sign_in), cut_top(&words, 38), bold(28, COLOR_TEXT));
    struct remark remark = remark_of_errand(stage);
    enum phrase help =
        stage->viewer.session->remote ? PHRASE_sign_in_online : PHRASE_choose_profile;
    if (remark.text.size == 0) remark = (struct remark){say(stage, help), COLOR_MUTED};
    draw_text(stage, remark.text, words, plain(17, remark.tint));
    for (uint32_t pane = 0; pane < it->pane_count; pane++) {
        uint32_t row = pane / across;
        struct box place = {box.x + (float)(pane % across) * (pane_width + PANE_GAP),
                            box.y + (float)row * (pane_height + PANE_GAP), pane_width, pane_height};
        draw_pane(stage, place, pane, &profiles);
    }
    const struct hint hints[] = {{ACTION_ACCEPT, PHRASE_select}, {ACTION_BACK, PHRASE_close}};
    draw_hints(stage, inset(cut_bottom(&box, footer), 8, 0), hints, COUNT_OF(hints));
}
