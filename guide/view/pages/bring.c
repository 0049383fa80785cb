/* The offer to bring a local profile's progress. */
#include "guide/screens/pages/bring.h"
#include "guide/view/pages/pages.h"

#define ROW_SPACING 72.0F

struct offer {
    struct owner owner;
    struct bringable list;
};

static struct span say_summary(struct ui *ui, const playlog_local_profile *it)
{
    if (it->was_brought) return say(ui, PHRASE_bring_newer);
    if (it->achievements == 0) return say(ui, PHRASE_scores_and_stats);
    playlog_ticks now = ui->viewer.session->now;
    struct span age = say_age(ui, it->first_earned < now ? now - it->first_earned : 0);
    return say_both(ui, say_count(ui, PHRASE_achievement_count, it->achievements),
                    say_with(ui, PHRASE_first_earned, age));
}

static void draw_profile(struct ui *ui, struct box box, gamer_id profile)
{
    const struct session *session = ui->viewer.session;
    playlog_local_profile it = view_local_profile(session, profile);
    const struct profile *listed = roster_find(&session->roster, span_of(it.gamertag));
    box = inset(box, 8, 8);
    struct avatar avatar = listed ? profile_avatar(listed) : avatar_of_name(span_of(it.gamertag));
    draw_avatar(ui, cut_left(&box, box.height), &avatar);
    box = inset(box, 12, 0);
    if (!it.was_brought) draw_score(ui, &box, it.gamer_score, 20, COLOR_TEXT);
    draw_text(ui, say_with(ui, PHRASE_bring_profile, span_of(it.display_name)), cut_top(&box, 27),
              down_to(bold(19, COLOR_TEXT), 14));
    draw_text(ui, say_summary(ui, &it), box, down_to(plain(16, COLOR_MUTED), 14));
}

static void draw_row(struct ui *ui, struct list_row row, const void *context)
{
    const struct offer *offer = context;
    if (row.number < offer->list.count)
        draw_profile(ui, row.box, offer->list.profiles[row.number]);
    else
        draw_text(ui, say(ui, bring_label(offer->owner, row.number - offer->list.count)),
                  middle(row.box, row.box.width - 36, 26), plain(18, COLOR_TEXT));
}

void draw_bring(struct ui *ui, struct page_frame *page)
{
    struct offer offer = {page->owner, bring_profiles(page->owner)};
    struct extent *extent = &page->rows.extent;
    if (extent->rows < extent->visible) extent->visible = extent->rows;
    struct box box = page->body;
    float height = ROW_SPACING * (float)extent->visible;
    if (offer.list.count == 0 && page->owner.system->has_brought) {
        draw_rows(ui, cut_bottom(&box, height), page->rows, draw_row, &offer);
        draw_empty(ui, box, ICON_CHECK, PHRASE_brought, PHRASE_brought_hint);
        return;
    }
    draw_text(ui, say(ui, PHRASE_bring_hint), inset(cut_top(&box, 96), 4, 0),
              at_top(down_to(plain(18, COLOR_MUTED), 13)));
    draw_rows(ui, cut_top(&box, height), page->rows, draw_row, &offer);
}
