/* The player's voice mode, and who in the match is talking. */
#include "guide/screens/pages/voice.h"
#include "guide/view/pages/pages.h"

static enum phrase hint_for_mode(const struct ui *ui, playlog_voice_mode mode)
{
    if (mode == PLAYLOG_VOICE_OPEN) return PHRASE_open_microphone_hint;
    if (mode == PLAYLOG_VOICE_OFF) return PHRASE_voice_off_hint;
    if (ui->scene->has_own_talk_control) return PHRASE_hold_game_control;
    return ui->scene->uses_pad ? PHRASE_hold_stick : PHRASE_hold_key;
}

static void draw_mode(struct ui *ui, struct box box, struct list_row row, playlog_voice_mode mode)
{
    static const enum phrase names[] = {PHRASE_open_microphone, PHRASE_push_to_talk, PHRASE_off};
    draw_text(ui, say(ui, names[mode]), draw_arrows(ui, cut_right(&box, 260), row),
              centred(plain(17, COLOR_TEXT)));
    draw_text(ui, say(ui, PHRASE_voice_chat), cut_top(&box, 24), bold(18, COLOR_TEXT));
    draw_text(ui, say(ui, hint_for_mode(ui, mode)), box, down_to(plain(16, COLOR_MUTED), 13));
}

struct voice_look {
    enum phrase status;
    enum icon icon;
    color tint;
};

static struct voice_look look_of(const struct ui *ui, struct owner owner, uint32_t flags)
{
    if (flags & PLAYLOG_VOICE_MUTED)
        return (struct voice_look){PHRASE_muted, ICON_MUTED, COLOR_BAD};
    if (flags & PLAYLOG_VOICE_BLOCKED)
        return (struct voice_look){voice_awaits_server(owner) ? PHRASE_waiting : PHRASE_blocked,
                                   ICON_LOCK, COLOR_FAINT};
    if (flags & PLAYLOG_VOICE_TALKING)
        return (struct voice_look){PHRASE_talking, ICON_SOUND, COLOR_GOOD};
    if (flags & PLAYLOG_VOICE_PRESENT)
        return (struct voice_look){PHRASE_microphone_on, ICON_MICROPHONE, COLOR_MUTED};
    return (struct voice_look){PHRASE_no_microphone, ICON_COUNT, COLOR_FAINT};
}

static void draw_member(struct ui *ui, struct box box, struct box picture, struct owner owner,
                        playlog_member number)
{
    const struct session *session = ui->viewer.session;
    const struct member *member = session_member(session, number);
    const struct seat *seat = session_seat(session, member->seat);
    struct span gamertag = member_gamertag(session, member);
    struct voice_look look = look_of(ui, owner, member_voice(session, owner_gamer(owner), number));
    if (seat)
        draw_seat_face(ui, picture, seat);
    else
        draw_face(ui, picture, owner_gamer(owner), gamertag);
    if (look.icon != ICON_COUNT)
        canvas_icon(&ui->canvas, inset(cut_right(&box, 32), 2, 0), look.icon, look.tint);
    draw_text(ui,
              seat ? seat_shown_name(session, seat) : say_gamer(ui, owner_gamer(owner), gamertag),
              cut_top(&box, 24), unshrunk(bold(18, COLOR_TEXT)));
    draw_status(ui, box, (struct status_text){say(ui, look.status), look.tint});
}

static void draw_row(struct ui *ui, struct list_row row, const void *context)
{
    const struct owner *owner = context;
    struct box box = inset(row.box, 7, 7);
    struct box picture = cut_left(&box, box.height);
    box = inset(box, 12, 0);
    if (row.number > 0) {
        draw_member(ui, box, picture, *owner, voice_member_at(*owner, row.number));
        return;
    }
    playlog_voice_mode mode = (playlog_voice_mode)owner->seat->voice_mode;
    draw_framed_icon(ui, picture, 11, mode == PLAYLOG_VOICE_OFF ? ICON_MUTED : ICON_MICROPHONE);
    draw_mode(ui, box, row, mode);
}

static enum phrase hint_for_row(struct owner owner, uint32_t row)
{
    playlog_member member = voice_member_at(owner, row);
    if (row == 0) return PHRASE_change;
    if (!voice_may_mute(owner, member)) return PHRASE_COUNT;
    uint32_t flags = member_voice(owner.viewer->session, owner_gamer(owner), member);
    return flags & PLAYLOG_VOICE_MUTED ? PHRASE_unmute : PHRASE_mute;
}

void draw_voice(struct ui *ui, struct page_frame *page)
{
    page->accept = hint_for_row(page->owner, page->rows.list.focus);
    draw_rows(ui, page->body, page->rows, draw_row, &page->owner);
    if (page->rows.extent.rows > 1) return;
    cut_top(&page->body, page->body.height / (float)page->rows.extent.visible);
    draw_empty_page(ui, page);
}
