/* The frame of the system Guide: the header, the sidebar, and the place for a page. */
#include "engine/views/views.h"
#include "guide/screens/pages/lists.h"
#include "guide/view/pages/pages.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#define HEADER_HEIGHT 112.0F
#define SIDEBAR_SPACING_MAX 62.0F

#define DESCRIBE_PAGE(id, file, rules, draw, title, icon, ...) [PAGE_##id] = {draw, ICON_##icon},
static const struct {
    void (*draw)(struct ui *ui, struct page_frame *page);
    enum icon icon;
} page_views[PAGE_COUNT] = {PAGES(DESCRIBE_PAGE)};

const struct ui_cache *read_totals(struct ui *ui, struct owner owner)
{
    struct ui_cache *cache = &ui->cache;
    const struct viewer *viewer = &ui->viewer;
    if (cache->has_totals) return cache;
    cache->has_totals = true;
    cache->totals = awards_total(&viewer->stored->awards, viewer->catalog, owner.seat->gamer);
    cache->possible_score = achievements_possible_score(owner);
    if (!viewer->catalog->present) cache->totals.score = achievements_earned_score(owner);
    playlog_outbox *outbox =
        seat_is_account(owner.seat) ? view_outbox(viewer->stored, owner.seat->gamer) : NULL;
    cache->outbox_count = outbox ? outbox->count : 0;
    free(outbox);
    return cache;
}

void draw_unanswered(struct ui *ui, struct box box, playlog_result outcome)
{
    struct status_text status = {say(ui, PHRASE_waiting), COLOR_MUTED};
    if (outcome != PLAYLOG_OK) status = status_of_failure(ui, outcome);
    draw_text(ui, status.text, middle(box, box.width - 80, 60), centred(plain(18, status.tint)));
}

void draw_empty_page(struct ui *ui, const struct page_frame *page)
{
    const struct page_descriptor *it = &guide_pages[page->id];
    assert(it->empty_title && "the page lacks WHEN_EMPTY");
    const struct session *session = ui->viewer.session;
    const struct latest_answer *latest = remote_latest(session, owner_gamer(page->owner), it->list);
    if (!it->has_list || !seat_is_account(page->owner.seat) || latest->has_succeeded)
        draw_empty(ui, page->body, page_views[page->id].icon, it->empty_title, it->empty_hint);
    else
        draw_unanswered(ui, page->body,
                        session->remote->is_reachable ? latest->outcome : PLAYLOG_NETWORK);
}

static struct status_text status_of_account(struct ui *ui, struct owner owner)
{
    const color tints[] = {COLOR_GOOD, COLOR_ACCENT, COLOR_BAD};
    const struct session *session = ui->viewer.session;
    uint32_t chosen = owner.seat->status;
    struct status_text status = {say(ui, PHRASE_online + chosen), tints[chosen]};
    if (!session->remote->is_reachable)
        status = (struct status_text){say(ui, PHRASE_no_connection), COLOR_BAD};
    uint32_t unsent = read_totals(ui, owner)->outbox_count;
    if (unsent > 0)
        status.text = say_both(ui, status.text, say_count(ui, PHRASE_posts_waiting, unsent));
    uint32_t zone = owner_profile(owner).zone;
    if (zone > 0 && zone < zone_words.count)
        status.text = say_both(ui, status.text, say(ui, PHRASE_zone + 1 + zone));
    return status;
}

static struct status_text status_of_owner(struct ui *ui, struct owner owner)
{
    char presence[PLAYLOG_PRESENCE_SIZE];
    presence_format(owner.seat, presence);
    struct status_text status = {.tint = COLOR_GOOD};
    if (owner.seat->kind == SEAT_ACCOUNT)
        status = status_of_account(ui, owner);
    else if (owner.seat->kind == SEAT_GUEST)
        status.text = say(ui, PHRASE_guest);
    else if (!presence[0])
        status.text = say(ui, PHRASE_local_profile);
    struct span player = say_with(ui, PHRASE_player, say_number(ui, owner.seat->player + 1));
    struct span doing = say_presence(ui, (uint32_t)owner.seat->presence_mode, span_of(presence));
    status.text = say_both(ui, say_both(ui, player, status.text), doing);
    return status;
}

/* An account's score is that of all its games, though the server may not have heard the latest. */
static int64_t gamer_score(struct ui *ui, struct owner owner)
{
    int64_t here = (int64_t)read_totals(ui, owner)->totals.score;
    int64_t on_server = owner_profile(owner).score;
    return on_server > here ? on_server : here;
}

static struct box panel_box(void)
{
    return middle(layout_box(), 960, 644);
}

struct box toast_slot(void)
{
    struct box panel = inset(panel_box(), 20, 0);
    struct box header = cut_top(&panel, HEADER_HEIGHT);
    return middle(cut_right(&header, TOAST_WIDTH), TOAST_WIDTH, TOAST_HEIGHT);
}

static void draw_header(struct ui *ui, struct box box, struct owner owner)
{
    draw_seat_face(ui, cut_left(&box, box.height), owner.seat);
    cut_left(&box, 18);
    box = inset(box, 0, 4);
    struct box score = cut_right(&box, 180);
    struct box number = cut_top(&score, 40);
    draw_score(ui, &number, gamer_score(ui, owner), 30, COLOR_TEXT);
    draw_text(ui, say(ui, PHRASE_gamer_score), score, to_right(plain(16, COLOR_MUTED)));

    if (ui->scene->toast) box.width = toast_slot().x - 16 - box.x;
    draw_text(ui, seat_shown_name(ui->viewer.session, owner.seat), cut_top(&box, 40),
              down_to(bold(30, COLOR_TEXT), 16));
    draw_status(ui, box, status_of_owner(ui, owner));
}

static struct box sidebar_row(struct box box, float spacing, float row)
{
    return (struct box){box.x, box.y + row * spacing, box.width, fminf(spacing - 4, 52)};
}

static void draw_badge(struct ui *ui, struct box *row, uint32_t count, bool is_lit)
{
    if (count == 0) return;
    struct box badge = middle(cut_right(row, 44), 30, 22);
    canvas_fill(&ui->canvas, badge, 11, is_lit ? COLOR_PANEL : COLOR_ACCENT);
    draw_text(ui, say_number(ui, count), badge,
              centred(bold(14, is_lit ? COLOR_ACCENT : COLOR_ON_ACCENT)));
}

/* Draws the sidebar's pages as discs that a line joins. */
static void draw_sidebar(struct ui *ui, struct box box, struct owner owner)
{
    struct canvas *canvas = &ui->canvas;
    const struct system_guide *system = owner.system;
    struct sidebar sidebar = system_sidebar(owner);
    uint32_t open = sidebar.current;
    float spacing = fminf(box.height / (float)sidebar.count, SIDEBAR_SPACING_MAX);
    if (ui->motion.sidebar < 0) ui->motion.sidebar = (float)open;
    struct box highlight = sidebar_row(box, spacing, ui_ease(ui, &ui->motion.sidebar, (float)open));
    float half = highlight.height / 2;
    canvas_fill(
        canvas,
        (struct box){box.x + half - 1, box.y + half, 2, (float)(sidebar.count - 1) * spacing}, 0,
        COLOR_EDGE);
    canvas_fill(canvas, highlight, half, system->is_on_sidebar ? COLOR_ACCENT : COLOR_CARD);
    for (uint32_t number = 0; number < sidebar.count; number++) {
        enum page_id page = sidebar.pages[number];
        struct box row = sidebar_row(box, spacing, (float)number);
        ui_hotspot(ui, row, half, ACTION_ACCEPT, TARGET_SIDEBAR + number);
        struct box disc = inset(cut_left(&row, row.height), 6, 6);
        bool is_open = number == open;
        draw_badge(ui, &row, lists_count_new(owner, page), is_open && system->is_on_sidebar);
        canvas_fill(canvas, disc, half, is_open ? COLOR_PANEL : COLOR_CARD);
        canvas_icon(canvas, inset(disc, 10, 10), page_views[page].icon,
                    is_open ? COLOR_ACCENT : COLOR_MUTED);
        color tint = system->is_on_sidebar ? COLOR_ON_ACCENT : COLOR_TEXT;
        struct box label = inset(row, 6, 6);
        draw_text(ui, say(ui, guide_pages[page].title), label,
                  is_open ? bold(19, tint) : plain(19, COLOR_MUTED));
    }
}

static enum phrase draw_page(struct ui *ui, struct box box, struct owner owner)
{
    struct canvas *canvas = &ui->canvas;
    const struct system_guide *system = &ui->screen->system;
    enum page_id id = system->place.page;
    canvas_fill(canvas, box, 18, COLOR_PAGE);

    float opacity = canvas->opacity;
    canvas->opacity *= ui_ease(ui, &ui->motion.page, 1);
    struct page_frame page = {
        .id = id,
        .owner = owner,
        .title = say(ui, guide_pages[id].title),
        .body = inset(box, 20, 0),
        .rows = {.list = system->place.list,
                 .extent = system_extent(owner, id),
                 .has_focus = !system->is_on_sidebar,
                 .scroll = &ui->motion.scroll},
        .accept = guide_pages[id].accept,
    };
    page.heading = inset(cut_top(&page.body, 60), 4, 0);
    cut_bottom(&page.body, 16);
    page.rows.list = list_fit(page.rows.list, page.rows.extent);
    page_views[id].draw(ui, &page);
    draw_text(ui, page.title, middle(page.heading, page.heading.width, 0), bold(24, COLOR_TEXT));
    canvas->opacity = opacity;
    if (page.rows.extent.rows == 0) return PHRASE_COUNT;
    return system->is_on_sidebar ? PHRASE_select : page.accept;
}

static void draw_editor_hints(struct ui *ui, struct box footer)
{
    const struct key_hint hints[] = {
        {ACTION_SHUFFLE, PHRASE_shuffle},
        {ACTION_UNDO, PHRASE_undo},
        {ACTION_NEXT, PHRASE_next_page},
        {ACTION_BACK, PHRASE_back},
    };
    draw_hints(ui, footer, hints, COUNT_OF(hints));
}

void draw_system(struct ui *ui)
{
    const struct system_guide *system = &ui->screen->system;
    struct owner owner = owner_of_screen(ui->screen, &ui->viewer);
    if (!owner.seat) return; /* It is fading out after a sign-out. */
    struct box panel = panel_box();
    ui_hotspot(ui, canvas_screen(&ui->canvas), 0, ACTION_GUIDE, 0);
    draw_panel(ui, panel, PANEL_RADIUS);

    struct box box = inset(panel, 20, 0);
    draw_header(ui, inset(cut_top(&box, HEADER_HEIGHT), 8, 20), owner);
    struct box footer = inset(cut_bottom(&box, 60), 8, 0);
    if (guide_pages[system->place.page].covers_sidebar) {
        draw_page(ui, box, owner);
        draw_editor_hints(ui, footer);
        return;
    }
    draw_sidebar(ui, inset(cut_left(&box, 208), 0, 4), owner);
    cut_left(&box, 14);
    enum phrase accept = draw_page(ui, box, owner);

    const struct key_hint hints[] = {
        {accept == PHRASE_COUNT ? ACTION_NONE : ACTION_ACCEPT, accept},
        {ACTION_NEXT, PHRASE_next_page},
        {ACTION_BACK, system_ends_here(system) ? PHRASE_close : PHRASE_back},
    };
    draw_status(ui, inset((struct box){footer.x, footer.y, 400, footer.height}, 0, 8),
                status_of_call(ui));
    draw_hints(ui, footer, hints, COUNT_OF(hints));
}
