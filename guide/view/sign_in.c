/* The sign-in panes. */
#include "guide/screens/sign_in.h"
#include "guide/view/widgets.h"

#define PANE_HEADING 44.0F
#define ROW_SPACING 60.0F
#define PANE_GAP 16.0F

static void draw_choice(struct ui *ui, struct list_row row, const void *context)
{
    static const struct {
        enum icon icon;
        enum phrase label;
    } commands[] = {
        [ACTION_NEW_PROFILE] = {ICON_PLUS, PHRASE_new_profile},
        [ACTION_USE_PASSWORD] = {ICON_PERSON, PHRASE_use_account},
        [ACTION_USE_GUEST] = {ICON_PEOPLE, PHRASE_play_as_guest},
        [ACTION_SIGN_UP] = {ICON_PLUS, PHRASE_create_account},
        [ACTION_USE_CODE] = {ICON_LOCK, PHRASE_enter_code},
    };
    const struct session *session = ui->viewer.session;
    struct sign_in_choice choice = ((const struct sign_in_rows *)context)->choices[row.number];
    struct box box = inset(row.box, 7, 7);
    struct box picture = cut_left(&box, box.height);
    cut_left(&box, 14);
    if (choice.meaning != ACTION_PICK_PROFILE && choice.meaning != ACTION_PICK_KEPT) {
        draw_framed_icon(ui, picture, choice.meaning == ACTION_NEW_PROFILE ? 11 : 10,
                         commands[choice.meaning].icon);
        draw_text(ui, say(ui, commands[choice.meaning].label), box, plain(20, COLOR_TEXT));
        return;
    }
    struct span name = say_private(account_texts(ui)->kept[choice.number % KEPT_ACCOUNTS_MAX]);
    if (choice.meaning == ACTION_PICK_PROFILE) {
        const struct profile *profile = &session->roster.profiles[choice.number];
        name = profile_shown_name(session, span_of(profile->gamertag));
        struct avatar avatar = profile_avatar(profile);
        draw_avatar(ui, picture, &avatar);
    } else {
        draw_framed_icon(ui, picture, 10, ICON_PERSON);
    }
    enum phrase kind = choice.meaning == ACTION_PICK_KEPT ? PHRASE_account : PHRASE_local_profile;
    if (session->remote)
        draw_text(ui, say(ui, kind), inset(cut_right(&box, 150), 8, 0),
                  to_right(plain(15, COLOR_MUTED)));
    draw_text(ui, name, box, bold(20, COLOR_TEXT));
}

static void draw_signed_in(struct ui *ui, struct box box, const struct seat *seat)
{
    box = middle(box, box.width, 164);
    struct box picture = middle(cut_top(&box, 100), 100, 100);
    struct box badge = {picture.x + 76, picture.y + 76, 32, 32};
    draw_seat_face(ui, picture, seat);
    canvas_fill(&ui->canvas, badge, 16, COLOR_PAGE);
    canvas_fill(&ui->canvas, inset(badge, 3, 3), 13, COLOR_GOOD);
    canvas_icon(&ui->canvas, inset(badge, 8, 8), ICON_CHECK, COLOR_PANEL);
    cut_top(&box, 10);
    draw_text(ui, seat_shown_name(ui->viewer.session, seat), cut_top(&box, 30),
              centred(down_to(bold(22, COLOR_TEXT), 14)));
    draw_text(ui, say(ui, PHRASE_signed_in), box, centred(plain(16, COLOR_MUTED)));
}

/* Draws four lights, of which the player's own is lit. */
static void draw_player_lights(struct ui *ui, struct box *box, uint32_t player, color tint)
{
    for (uint32_t light = PLAYLOG_PLAYERS_MAX; light-- > 0;)
        canvas_fill(&ui->canvas, middle(cut_right(box, 14), 8, 8), 4,
                    light == player ? tint : COLOR_EDGE);
}

static void draw_pane(struct ui *ui, struct box box, uint32_t pane,
                      const struct sign_in_rows *choices)
{
    const struct sign_in *it = &ui->screen->sign_in;
    uint32_t player = it->first_player + pane;
    const struct seat *seat = player_seat(ui->viewer.session, player);
    color tint = pane == it->active ? COLOR_ACCENT : COLOR_MUTED;
    if (seat) tint = COLOR_GOOD;
    canvas_fill(&ui->canvas, box, 16, COLOR_PAGE);
    box = inset(box, 20, 0);
    cut_bottom(&box, 14);
    struct box heading = cut_top(&box, PANE_HEADING);
    draw_player_lights(ui, &heading, player, tint);
    draw_text(ui, say_with(ui, PHRASE_player, say_number(ui, player + 1)), inset(heading, 0, 10),
              bold(17, tint));
    if (seat) {
        draw_signed_in(ui, box, seat);
        return;
    }
    struct rows rows = {
        .list = it->lists[pane],
        .extent = choices->extent,
        .has_focus = pane == it->active || ui->scene->uses_pad,
        .target = (pane + 1) * TARGET_PANE,
    };
    draw_rows(ui, box, rows, draw_choice, choices);
}

void draw_sign_in(struct ui *ui)
{
    const struct sign_in *it = &ui->screen->sign_in;
    struct sign_in_rows choices = sign_in_rows(it, ui->viewer.session);
    uint32_t across = it->pane_count > 1 ? 2 : 1;
    uint32_t down = it->pane_count / across;
    /* With few profiles the panes are shorter, though never too short for one who has signed in. */
    uint32_t needed = choices.extent.rows > 3 ? choices.extent.rows : 3;
    if (needed < choices.extent.visible) choices.extent.visible = needed;
    float pane_width = across == 1 ? 500 : 440;
    float pane_height = PANE_HEADING + (float)choices.extent.visible * ROW_SPACING + 14;

    const float heading = 96;
    const float footer = 60;
    struct box panel = middle(layout_box(), (float)across * (pane_width + PANE_GAP) + 2 * PANE_GAP,
                              heading + (float)down * (pane_height + PANE_GAP) - PANE_GAP + footer);
    draw_panel(ui, panel, PANEL_RADIUS);
    struct box box = inset(panel, 1.5F * PANE_GAP, 0);
    struct box texts = inset(cut_top(&box, heading), 8, 18);
    draw_text(ui, say(ui, PHRASE_sign_in), cut_top(&texts, 38), bold(28, COLOR_TEXT));
    struct status_text status = status_of_call(ui);
    enum phrase help = ui->viewer.session->remote ? PHRASE_choose_way : PHRASE_choose_profile;
    if (!sign_in_has_profiles(it, ui->viewer.session)) help = PHRASE_sign_in_online;
    if (status.text.size == 0) status = (struct status_text){say(ui, help), COLOR_MUTED};
    draw_text(ui, status.text, texts, plain(17, status.tint));
    for (uint32_t pane = 0; pane < it->pane_count; pane++) {
        uint32_t row = pane / across;
        struct box place = {box.x + (float)(pane % across) * (pane_width + PANE_GAP),
                            box.y + (float)row * (pane_height + PANE_GAP), pane_width, pane_height};
        draw_pane(ui, place, pane, &choices);
    }
    const struct key_hint hints[] = {{ACTION_ACCEPT, PHRASE_select}, {ACTION_BACK, PHRASE_close}};
    draw_hints(ui, inset(cut_bottom(&box, footer), 8, 0), hints, COUNT_OF(hints));
}
