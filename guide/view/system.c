/* The frame of the system Guide: whose it is, the rail, and the place for a page. */
#include "engine/client/presence.h"
#include "guide/screens/pages/achievements.h"
#include "guide/screens/pages/lists.h"
#include "guide/view/online.h"
#include "guide/view/pages/pages.h"
#include "guide/view/pictures.h"

#include <math.h>
#include <stdlib.h>

#define HEADER_HEIGHT 112.0F
#define RAIL_PITCH_MAX 62.0F

static const struct page_view {
    enum phrase title;
    enum icon icon;
    page_drawer *draw;
} pages[PAGE_COUNT] = {
    [PAGE_HOME] = {PHRASE_home, ICON_HOME, draw_home},
    [PAGE_ACHIEVEMENTS] = {PHRASE_achievements, ICON_TROPHY, draw_achievements},
    [PAGE_LEADERBOARDS] = {PHRASE_leaderboards, ICON_PODIUM, draw_leaderboards},
    [PAGE_GAME_CONTENT] = {PHRASE_game_content, ICON_PACKAGE, draw_game_content},
    [PAGE_SETTINGS] = {PHRASE_settings, ICON_SLIDERS, draw_options},
    [PAGE_ACHIEVEMENT] = {PHRASE_achievements, ICON_TROPHY, draw_achievement},
    [PAGE_PORTRAIT] = {PHRASE_portrait, ICON_SLIDERS, draw_portrait_options},
    [PAGE_GAME_DEFAULTS] = {PHRASE_game_defaults, ICON_SLIDERS, draw_options},
    [PAGE_FRIENDS] = {PHRASE_friends, ICON_PERSON, draw_list},
    [PAGE_PARTY] = {PHRASE_party, ICON_PEOPLE, draw_list},
    [PAGE_MESSAGES] = {PHRASE_messages, ICON_LETTER, draw_list},
    [PAGE_RECENT_PLAYERS] = {PHRASE_recent_players, ICON_CLOCK, draw_list},
    [PAGE_GAME_INVITE] = {PHRASE_invite_to_match, ICON_PERSON, draw_list},
    [PAGE_PARTY_MATCHES] = {PHRASE_party_matches, ICON_PEOPLE, draw_list},
    [PAGE_CARD] = {PHRASE_gamer_card, ICON_PERSON, draw_gamer},
    [PAGE_FRIEND_REQUEST] = {PHRASE_friend_request, ICON_PERSON, draw_gamer},
    [PAGE_REVIEW] = {PHRASE_review, ICON_PERSON, draw_gamer},
    [PAGE_UNFRIEND] = {PHRASE_remove_friend, ICON_PERSON, draw_warning},
    [PAGE_BLOCK] = {PHRASE_block, ICON_PERSON, draw_warning},
    [PAGE_MESSAGE] = {PHRASE_message, ICON_LETTER, draw_letter},
    [PAGE_INVITATION] = {PHRASE_invitation, ICON_LETTER, draw_letter},
};

struct award_totals read_totals(struct stage *stage, struct owner owner)
{
    struct reads *reads = &stage->reads;
    if (!reads->has_totals)
        reads->totals =
            awards_total(&stage->viewer.stored->awards, stage->viewer.catalog, owner.seat->gamer);
    if (!reads->has_totals && !stage->viewer.catalog->present && has_trophy_list(owner)) {
        reads->totals.score = 0;
        for (uint32_t i = trophy_count(owner); i-- > 0;) {
            struct trophy trophy = trophy_at(owner, i);
            if (trophy.attainment.award) reads->totals.score += trophy.definition.score;
        }
    }
    reads->has_totals = true;
    return reads->totals;
}

void draw_heading(struct stage *stage, struct page_frame *page, struct span title)
{
    draw_text(stage, title, middle(page->heading, page->heading.width, 0), bold(24, COLOR_TEXT));
}

static uint32_t read_posts(struct stage *stage, struct owner owner)
{
    struct reads *reads = &stage->reads;
    if (reads->has_posts) return reads->posts;
    playlog_outbox *outbox = view_outbox(stage->viewer.stored, owner.seat->gamer);
    reads->posts = outbox ? outbox->count : 0;
    reads->has_posts = true;
    free(outbox);
    return reads->posts;
}

static struct remark remark_of_account(struct stage *stage, struct owner owner)
{
    static const color tints[] = {COLOR_GOOD, COLOR_LAMP, COLOR_BAD};
    const struct session *session = stage->viewer.session;
    uint32_t status = owner.seat->status;
    struct remark remark = {say(stage, PHRASE_online + status), tints[status]};
    if (!session->remote->is_reachable)
        remark = (struct remark){say(stage, PHRASE_no_connection), COLOR_BAD};
    uint32_t posts = read_posts(stage, owner);
    if (posts > 0)
        remark.text = say_both(stage, remark.text,
                               say_with(stage, PHRASE_posts_waiting, say_number(stage, posts)));
    uint32_t zone = owner_profile(owner).zone;
    if (zone > 0 && zone < zone_words.count)
        remark.text = say_both(stage, remark.text, say(stage, PHRASE_zone + 1 + zone));
    return remark;
}

static struct remark remark_of_owner(struct stage *stage, struct owner owner)
{
    char presence[PLAYLOG_PRESENCE_SIZE];
    presence_format(owner.seat, presence);
    struct remark remark = {.tint = COLOR_GOOD};
    if (owner.seat->kind == SEAT_ACCOUNT)
        remark = remark_of_account(stage, owner);
    else if (owner.seat->kind == SEAT_GUEST)
        remark.text = say(stage, PHRASE_guest);
    else if (!presence[0])
        remark.text = say(stage, PHRASE_local_profile);
    struct span player = say_with(stage, PHRASE_player, say_number(stage, owner.seat->player + 1));
    remark.text = say_both(stage, say_both(stage, player, remark.text), span_of(presence));
    return remark;
}

/* An account's score is that of all its games, though the server may not have heard the latest. */
static int64_t gamer_score(struct stage *stage, struct owner owner)
{
    int64_t here = (int64_t)read_totals(stage, owner).score;
    int64_t served = owner_profile(owner).score;
    return served > here ? served : here;
}

static struct box panel_box(void)
{
    return middle(stage_box(), 960, 644);
}

struct box toast_berth(void)
{
    struct box panel = inset(panel_box(), 20, 0);
    struct box header = cut_top(&panel, HEADER_HEIGHT);
    return middle(cut_right(&header, TOAST_WIDTH), TOAST_WIDTH, TOAST_HEIGHT);
}

static void draw_header(struct stage *stage, struct box box, struct owner owner)
{
    draw_seat_face(stage, cut_left(&box, box.height), owner.seat);
    cut_left(&box, 18);
    box = inset(box, 0, 4);
    struct box score = cut_right(&box, 180);
    struct box number = cut_top(&score, 40);
    draw_score(stage, &number, say_number(stage, gamer_score(stage, owner)), 30, COLOR_TEXT);
    draw_text(stage, say(stage, PHRASE_gamer_score), score, to_right(plain(16, COLOR_MUTED)));

    if (stage->scene->toast) box.width = toast_berth().x - 16 - box.x;
    draw_text(stage, span_of(owner.seat->gamertag), cut_top(&box, 40),
              down_to(bold(30, COLOR_TEXT), 16));
    draw_remark(stage, box, remark_of_owner(stage, owner));
}

static struct box rail_row(struct box rail, float pitch, float row)
{
    return (struct box){rail.x, rail.y + row * pitch, rail.width, fminf(pitch - 4, 52)};
}

static void draw_news(struct stage *stage, struct box *row, uint32_t count, bool is_lit)
{
    if (count == 0) return;
    struct box badge = middle(cut_right(row, 44), 30, 22);
    canvas_fill(&stage->canvas, badge, 11, is_lit ? COLOR_PANEL : COLOR_LAMP);
    draw_text(stage, say_number(stage, count), badge,
              centred(bold(14, is_lit ? COLOR_LAMP : COLOR_ON_LAMP)));
}

/* The pages are stops on one line, as events are in a log. */
static void draw_rail(struct stage *stage, struct box rail, struct owner owner)
{
    struct canvas *canvas = &stage->canvas;
    const struct system_guide *system = owner.system;
    struct rail stops = system_rail(owner.seat);
    uint32_t open = system_rail_stop(owner);
    float pitch = fminf(rail.height / (float)stops.count, RAIL_PITCH_MAX);
    if (stage->motion.rail < 0) stage->motion.rail = (float)open;
    struct box highlight =
        rail_row(rail, pitch, stage_glide(stage, &stage->motion.rail, (float)open));
    float half = highlight.height / 2;
    canvas_fill(canvas,
                (struct box){rail.x + half - 1, rail.y + half, 2, (float)(stops.count - 1) * pitch},
                0, COLOR_EDGE);
    canvas_fill(canvas, highlight, half, system->is_on_rail ? COLOR_LAMP : COLOR_CARD);
    for (uint32_t number = 0; number < stops.count; number++) {
        enum page_id page = stops.pages[number];
        struct box row = rail_row(rail, pitch, (float)number);
        stage_hotspot(stage, row, half, ACTION_ACCEPT, TARGET_RAIL + number);
        struct box stop = inset(cut_left(&row, row.height), 6, 6);
        bool is_open = number == open;
        draw_news(stage, &row, lists_count_news(owner, page), is_open && system->is_on_rail);
        canvas_fill(canvas, stop, half, is_open ? COLOR_PANEL : COLOR_CARD);
        canvas_icon(canvas, inset(stop, 10, 10), pages[page].icon,
                    is_open ? COLOR_LAMP : COLOR_MUTED);
        color tint = system->is_on_rail ? COLOR_ON_LAMP : COLOR_TEXT;
        struct box label = inset(row, 6, 6);
        draw_text(stage, say(stage, pages[page].title), label,
                  is_open ? bold(19, tint) : plain(19, COLOR_MUTED));
    }
}

static enum phrase draw_page(struct stage *stage, struct box box, struct owner owner)
{
    struct canvas *canvas = &stage->canvas;
    const struct system_guide *system = &stage->screen->system;
    const struct page_view *view = &pages[system->place.page];
    canvas_fill(canvas, box, 18, COLOR_PAGE);

    float opacity = canvas->opacity;
    canvas->opacity *= stage_glide(stage, &stage->motion.page, 1);
    struct page_frame page = {
        .owner = owner,
        .title = say(stage, view->title),
        .body = inset(box, 20, 0),
        .rows = {.list = system->place.list,
                 .extent = system_extent(owner, system->place.page),
                 .has_focus = !system->is_on_rail,
                 .scroll = &stage->motion.scroll},
        .accept = PHRASE_select,
    };
    page.heading = inset(cut_top(&page.body, 60), 4, 0);
    cut_bottom(&page.body, 16);
    page.rows.list = list_fit(page.rows.list, page.rows.extent);
    view->draw(stage, &page);
    canvas->opacity = opacity;
    if (page.rows.extent.rows == 0) return PHRASE_COUNT;
    return system->is_on_rail ? PHRASE_select : page.accept;
}

void draw_system(struct stage *stage)
{
    const struct system_guide *system = &stage->screen->system;
    struct owner owner = owner_of_screen(stage->screen, &stage->viewer);
    if (!owner.seat) return; /* It is fading out after a sign-out. */
    struct box panel = panel_box();
    stage_hotspot(stage, canvas_screen(&stage->canvas), 0, ACTION_GUIDE, 0);
    draw_panel(stage, panel, PANEL_RADIUS);

    struct box box = inset(panel, 20, 0);
    draw_header(stage, inset(cut_top(&box, HEADER_HEIGHT), 8, 20), owner);
    struct box footer = inset(cut_bottom(&box, 60), 8, 0);
    draw_rail(stage, inset(cut_left(&box, 208), 0, 4), owner);
    cut_left(&box, 14);
    enum phrase accept = draw_page(stage, box, owner);

    const struct hint hints[] = {
        {accept == PHRASE_COUNT ? ACTION_NONE : ACTION_ACCEPT, accept},
        {ACTION_NEXT, PHRASE_next_page},
        {ACTION_BACK, system_ends_here(system) ? PHRASE_close : PHRASE_back},
    };
    draw_remark(stage, inset((struct box){footer.x, footer.y, 400, footer.height}, 0, 8),
                remark_of_errand(stage));
    draw_hints(stage, footer, hints, COUNT_OF(hints));
}
