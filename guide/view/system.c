/* The frame of the system Guide: whose it is, the rail, and the place for a page. */
#include "engine/client/presence.h"
#include "guide/screens/portrait.h"
#include "guide/view/pages/pages.h"

#define RAIL_PITCH 62.0F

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
};

struct award_totals read_totals(struct stage *stage, struct owner owner)
{
    struct reads *reads = &stage->reads;
    if (!reads->has_totals)
        reads->totals =
            awards_total(&stage->viewer.stored->awards, stage->viewer.catalog, owner.seat->gamer);
    reads->has_totals = true;
    return reads->totals;
}

void draw_heading(struct stage *stage, struct page_frame *page, struct span title)
{
    draw_text(stage, title, middle(page->heading, page->heading.width, 0), bold(24, COLOR_TEXT));
}

static void draw_header(struct stage *stage, struct box box, struct owner owner)
{
    const struct profile *profile = &owner.seat->profile;
    canvas_portrait(&stage->canvas, cut_left(&box, box.height), portrait_of(profile));
    cut_left(&box, 18);
    box = inset(box, 0, 4);
    struct box score = cut_right(&box, 220);
    struct box number = cut_top(&score, 40);
    draw_score(stage, &number, say_number(stage, read_totals(stage, owner).score), 30, COLOR_TEXT);
    draw_text(stage, say(stage, PHRASE_gamer_score), score, to_right(plain(16, COLOR_MUTED)));

    char presence[PLAYLOG_PRESENCE_SIZE];
    presence_format(owner.seat, presence);
    struct span status = presence[0] ? span_of(presence) : say(stage, PHRASE_local_profile);
    struct span player = say_with(stage, PHRASE_player, say_number(stage, owner.seat->player + 1));
    draw_text(stage, span_of(profile->gamertag), cut_top(&box, 40), bold(30, COLOR_TEXT));
    canvas_fill(&stage->canvas, middle(cut_left(&box, 12), 9, 9), 5, COLOR_GOOD);
    cut_left(&box, 6);
    draw_text(stage, say_pattern(stage, span_of("{0}  ·  {1}"), player, status), box,
              plain(16, COLOR_MUTED));
}

static struct box rail_row(struct box rail, float row)
{
    return (struct box){rail.x, rail.y + row * RAIL_PITCH, rail.width, RAIL_PITCH - 10};
}

/* The pages are stops on one line, as events are in a log. */
static void draw_rail(struct stage *stage, struct box rail, const struct system_guide *system)
{
    struct canvas *canvas = &stage->canvas;
    enum page_id open = system_rail_page(system);
    struct box highlight = rail_row(rail, stage_glide(stage, &stage->motion.rail, (float)open));
    float half = highlight.height / 2;
    canvas_fill(canvas,
                (struct box){rail.x + half - 1, rail.y + half, 2, (RAIL_PAGES - 1) * RAIL_PITCH}, 0,
                COLOR_EDGE);
    canvas_fill(canvas, highlight, half, system->is_on_rail ? COLOR_LAMP : COLOR_CARD);
    for (enum page_id page = 0; page < RAIL_PAGES; page++) {
        struct box row = rail_row(rail, (float)page);
        stage_hotspot(stage, row, half, ACTION_ACCEPT, TARGET_RAIL + page);
        struct box stop = inset(cut_left(&row, row.height), 6, 6);
        bool is_open = page == open;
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
    struct box panel = middle(stage_box(), 960, 644);
    stage_hotspot(stage, canvas_screen(&stage->canvas), 0, ACTION_GUIDE, 0);
    draw_panel(stage, panel, PANEL_RADIUS);

    struct box box = inset(panel, 20, 0);
    draw_header(stage, inset(cut_top(&box, 112), 8, 20), owner);
    struct box footer = inset(cut_bottom(&box, 60), 8, 0);
    draw_rail(stage, inset(cut_left(&box, 208), 0, 4), system);
    cut_left(&box, 14);
    enum phrase accept = draw_page(stage, box, owner);

    const struct hint hints[] = {
        {accept == PHRASE_COUNT ? ACTION_NONE : ACTION_ACCEPT, accept},
        {ACTION_NEXT, PHRASE_next_page},
        {ACTION_BACK, system->is_on_rail ? PHRASE_close : PHRASE_back},
    };
    draw_hints(stage, footer, hints, COUNT_OF(hints));
}
