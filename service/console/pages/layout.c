#include "engine/text/text.h"
#include "service/console/pages/pages.h"

enum {
    PAGE_SIZE = 50,
    PORTRAIT_COLORS = 6,
};

struct navigation_entry {
    const char *path;
    const char *label;
    const char *icon; /* It is an SVG path, in a square of 20. */
};

static const struct navigation_entry navigation[NAV_NONE] = {
    {"/", "Overview", "M10 2l8 7h-2v8h-4v-5H8v5H4V9H2z"},
    {"/players", "Players", "M10 2a4 4 0 110 8 4 4 0 010-8zM3 18c0-4 3-6 7-6s7 2 7 6z"},
    {"/boards", "Boards", "M2 9h4.5v8H2zM7.75 3h4.5v14h-4.5zM13.5 11H18v6h-4.5z"},
    {"/achievements", "Achievements", "M10 1q1.5 7.5 9 9-7.5 1.5-9 9-1.5-7.5-9-9 7.5-1.5 9-9z"},
    {"/reports", "Reports", "M4 2h2v1h11l-3 4.5 3 4.5H6v6H4z"},
    {"/log", "Operators\u2019 log", "M3 3h14v3H3zM3 8.5h14v3H3zM3 14h9v3H3z"},
};

static void put_head(struct visit *visit, const char *name)
{
    put_markup(&visit->out,
               "<!doctype html>\n<html lang='en'><meta charset='utf-8'>"
               "<meta name='viewport' content='width=device-width, initial-scale=1'>"
               "<title>%s \u00b7 playlog</title><link rel='stylesheet' href='/console.css'>"
               "<link rel='icon' href='/icon.svg'>\n",
               name);
}

void put_title_field(struct visit *visit)
{
    if (visit->title)
        put_markup(&visit->out, "<input type='hidden' name='title' value='%.*s'>",
                   SPAN_PRINT(visit->title->id));
}

/* A player is the same in every title, and other pages go to the start of their section. */
static void put_title_menu(struct visit *visit, enum console_section section)
{
    struct buffer *out = &visit->out;
    struct walker titles = ALL_ROWS(visit->tables, title);
    if (!visit->title) return;
    if (titles.count == 1) {
        put_markup(out, "<span class='game'>%.*s</span>", SPAN_PRINT(visit->title->name));
        return;
    }
    put_markup(out, "<details class='game menu'><summary>%.*s</summary><div>",
               SPAN_PRINT(visit->title->name));
    bool is_on_player =
        section == NAV_PLAYERS && !strncmp(visit->path, "/player", strlen("/player"));
    const char *path = navigation[section == NAV_NONE ? NAV_OVERVIEW : section].path;
    const struct title_event *title = NULL;
    FOR_EACH_ROW (title, titles) {
        const char *id = plain_span(visit, title->id);
        put_markup(out, "<a href='%s'>%.*s</a>",
                   is_on_player ? link_here(visit, "title", id)
                                : plain(visit, "%s?title=%s", path, id),
                   SPAN_PRINT(title->name));
    }
    put_markup(out, "</div></details>");
}

static void put_header(struct visit *visit, enum console_section section)
{
    struct buffer *out = &visit->out;
    put_markup(out,
               "<a class='skip' href='#main'>Skip to the content</a><header>"
               "<a class='brand' href='%s'><img src='/icon.svg' alt=''>playlog</a>",
               LINK(visit, "/"));
    put_title_menu(visit, section);
    put_markup(out, "<form action='/players' role='search'>");
    put_title_field(visit);
    put_markup(out,
               "<input type='search' name='q' value='%s' placeholder='Find a player' "
               "aria-label='Find a player' accesskey='/' autocapitalize='none'></form>",
               query_text(visit, "q"));
    put_markup(out, "<form class='operator' method='post' action='/sign-out'><span>%s</span>",
               visit->session->name);
    if (!visit->may_act) put_badge(visit, "", "Read-only");
    put_markup(out,
               "<input type='hidden' name='token' value='%s'><button>Sign out</button></form>"
               "</header>\n",
               visit->session->form_token.text);
}

static void put_notices(struct visit *visit)
{
    playlog_error *notice = &visit->session->notice;
    if (*notice->message)
        put_markup(&visit->out, "<p class='notice %s' role='status'>%s</p>",
                   notice->result == PLAYLOG_OK ? "good" : "bad", notice->message);
    *notice = (playlog_error){0};
    if (visit->state && state_needs_history(visit->state))
        put_markup(&visit->out, "<p class='notice'>The boards are being ranked anew after a "
                                "correction. Until then they show as they were.</p>");
}

void frame_page(struct visit *visit, enum console_section section, const char *name)
{
    put_head(visit, name);
    put_header(visit, section);
    put_markup(&visit->out, "<nav class='sections' aria-label='Sections'>");
    for (enum console_section it = 0; it < NAV_NONE; it++)
        put_markup(&visit->out,
                   "<a href='%s' aria-current='%s'><svg viewBox='0 0 20 20' aria-hidden='true'>"
                   "<path d='%s'/></svg><span>%s</span></a>",
                   LINK(visit, navigation[it].path), it == section ? "page" : "false",
                   navigation[it].icon, navigation[it].label);
    put_markup(&visit->out, "</nav>\n<main id='main'>");
    put_notices(visit);
}

void page_begin(struct visit *visit, enum console_section section, const char *heading)
{
    frame_page(visit, section, heading);
    put_markup(&visit->out, "<h1>%s</h1>\n", heading);
}

void bare_page_begin(struct visit *visit, const char *heading)
{
    put_head(visit, heading);
    put_markup(&visit->out,
               "<body class='bare'><main id='main'><a class='brand' href='/'>"
               "<img src='/icon.svg' alt=''>playlog</a><h1>%s</h1>\n",
               heading);
}

enum console_status page_end(struct visit *visit)
{
    put_markup(&visit->out, "</main></html>\n");
    return STATUS_OK;
}

enum console_status show_message(struct visit *visit, enum console_status status,
                                 const char *heading, const char *message)
{
    buffer_rewind(&visit->out, 0);
    if (visit->session)
        page_begin(visit, NAV_NONE, heading);
    else
        bare_page_begin(visit, heading);
    put_markup(&visit->out, "<p class='lead'>%s</p>", message);
    page_end(visit);
    return status;
}

void card_begin(struct visit *visit, const char *id, const char *heading, const char *aside)
{
    put_markup(&visit->out,
               "<section id='%s'><div class='heading'><h2>%s</h2><span>%s</span></div>\n", id,
               heading, aside);
}

void card_end(struct visit *visit)
{
    put_markup(&visit->out, "</section>\n");
}

void row_begin(struct visit *visit, const char *style)
{
    put_markup(&visit->out, "<div class='row %s'>", style);
}

void row_text(struct visit *visit)
{
    put_markup(&visit->out, "<div class='text'>");
}

void row_side(struct visit *visit)
{
    put_markup(&visit->out, "</div><div class='side'>");
}

void row_end(struct visit *visit)
{
    put_markup(&visit->out, "</div></div>\n");
}

void put_detail(struct visit *visit, const char *text)
{
    if (*text) put_markup(&visit->out, "<small>%s</small>", text);
}

void put_badge(struct visit *visit, const char *tone, const char *text)
{
    put_markup(&visit->out, " <span class='badge %s'>%s</span>", tone, text);
}

void put_fact(struct visit *visit, const char *name, const char *value)
{
    put_markup(&visit->out, "<div><dt>%s</dt><dd>%s</dd></div>", name, value);
}

void put_empty(struct visit *visit, const char *text)
{
    put_markup(&visit->out, "<p class='empty'>%s</p>", text);
}

void put_tab(struct visit *visit, const char *link, const char *label, bool is_current)
{
    put_markup(&visit->out, "<a href='%s' aria-current='%s'>%s</a>", link,
               is_current ? "page" : "false", label);
}

void put_action(struct visit *visit, const char *label, const char *link)
{
    if (!visit->may_act) return;
    put_markup(&visit->out, "<a class='button' href='%s'>%s</a>",
               link_plus(visit, link, "back", evhttp_request_get_uri(visit->request)), label);
}

const char *gamertag_of(struct visit *visit, gamer_id gamer)
{
    if (!FIND_ROW(visit->tables, account, .gamer = gamer)) return "an erased player";
    return plain_span(visit, names_get(&visit->state->gamers, gamer));
}

void put_player(struct visit *visit, gamer_id gamer)
{
    if (FIND_ROW(visit->tables, account, .gamer = gamer))
        put_markup(&visit->out, "<a class='player' href='%s'>%s</a>",
                   LINK(visit, "/player", "id", plain_int(visit, gamer)),
                   gamertag_of(visit, gamer));
    else
        put_markup(&visit->out, "<i>%s</i>", gamertag_of(visit, gamer));
}

void put_portrait(struct visit *visit, gamer_id gamer)
{
    const struct account_event *account = FIND_ROW(visit->tables, account, .gamer = gamer);
    if (account && account->picture.size > 0)
        put_markup(&visit->out, "<img class='picture' src='/picture?hash=%.*s' alt=''>",
                   SPAN_PRINT(account->picture));
    else
        put_markup(&visit->out, "<span class='picture hue%u' aria-hidden='true'>%.*s</span>",
                   gamer % PORTRAIT_COLORS, account ? 1 : 0, gamertag_of(visit, gamer));
}

struct paging paging_of(const struct visit *visit, uint32_t total)
{
    int64_t last = total > 0 ? (total - 1) / PAGE_SIZE + 1 : 1;
    int64_t wanted = query_number(visit, "page", 1);
    struct paging paging = {.total = total, .page = (uint32_t)(wanted > last ? last : wanted)};
    if (wanted < 1) paging.page = 1;
    paging.first = (paging.page - 1) * PAGE_SIZE;
    paging.end = total - paging.first > PAGE_SIZE ? paging.first + PAGE_SIZE : total;
    return paging;
}

static void put_page_link(struct visit *visit, uint32_t page, const char *label)
{
    put_markup(&visit->out, "<a class='button' href='%s'>%s</a>",
               link_here(visit, "page", plain_int(visit, page)), label);
}

void put_paging(struct visit *visit, struct paging paging)
{
    if (paging.total <= PAGE_SIZE) return;
    put_markup(&visit->out, "<nav class='paging' aria-label='Pages'><span>%s to %s of %s</span>",
               grouped(visit, paging.first + 1), grouped(visit, paging.end),
               grouped(visit, paging.total));
    if (paging.page > 2) put_page_link(visit, 1, "First");
    if (paging.page > 1) put_page_link(visit, paging.page - 1, "Previous");
    if (paging.end < paging.total) put_page_link(visit, paging.page + 1, "Next");
    if (paging.total - paging.end > PAGE_SIZE)
        put_page_link(visit, (paging.total - 1) / PAGE_SIZE + 1, "Last");
    put_markup(&visit->out, "</nav>");
}

const char *note_text(struct visit *visit, uint64_t note)
{
    struct buffer bytes = {0};
    playlog_error error;
    bool is_read =
        note != 0 && append_note(visit->console->follower.log, note, &bytes, &error) == PLAYLOG_OK;
    const char *text = is_read ? plain_span(visit, buffer_span(&bytes)) : "";
    buffer_free(&bytes);
    return text;
}

const char *grouped(struct visit *visit, int64_t number)
{
    const char *digits = plain_int(visit, number);
    char text[32];
    size_t size = 0;
    for (size_t left = strlen(digits); left > 0; left--, digits++) {
        text[size++] = *digits;
        if (*digits != '-' && left > 1 && left % 3 == 1) text[size++] = ',';
    }
    return plain_span(visit, (struct span){text, size});
}

const char *count_of(struct visit *visit, uint64_t count, const char *noun)
{
    return plain(visit, "%s %s%s", grouped(visit, (int64_t)count), noun, count == 1 ? "" : "s");
}

const char *moment_text(struct visit *visit, playlog_ticks time)
{
    return plain(visit, "%s UTC", clock_text(time).text);
}

const char *day_text(struct visit *visit, uint32_t day)
{
    return plain(visit, "%s", date_text(day * TICKS_PER_DAY).text);
}

const char *size_text(struct visit *visit, uint64_t bytes)
{
    if (bytes < 10 << 10) return count_of(visit, bytes, "byte");
    bool is_small = bytes < 10 << 20;
    return plain(visit, "%s %s", grouped(visit, (int64_t)(bytes >> (is_small ? 10 : 20))),
                 is_small ? "KiB" : "MiB");
}

const char *duration_text(struct visit *visit, playlog_ticks length)
{
    uint64_t seconds = length > 0 ? (uint64_t)(length / PLAYLOG_TICKS_PER_SECOND) : 0;
    if (length >= 2 * TICKS_PER_DAY) return count_of(visit, seconds / A_DAY, "day");
    if (length >= 2 * TICKS_PER_HOUR) return count_of(visit, seconds / AN_HOUR, "hour");
    if (length >= 2 * TICKS_PER_MINUTE) return count_of(visit, seconds / 60, "minute");
    return count_of(visit, seconds, "second");
}

const char *joined(struct visit *visit, const char *first, const char *second)
{
    return plain(visit, "%s%s%s", first, *first && *second ? " \u00b7 " : "", second);
}
