/* What all pages have in common: the frame, cards, rows, paging, and how values are written. */
#ifndef SERVICE_CONSOLE_PAGES_LAYOUT_H
#define SERVICE_CONSOLE_PAGES_LAYOUT_H

#include "service/console/http/visit.h"

enum console_section {
    NAV_OVERVIEW,
    NAV_PLAYERS,
    NAV_BOARDS,
    NAV_ACHIEVEMENTS,
    NAV_REPORTS,
    NAV_LOG,
    NAV_NONE,
};

/* Each begins a page, with the navigation or without. The first leaves the heading to its caller.
 */
void frame_page(struct visit *visit, enum console_section section, const char *name);
void page_begin(struct visit *visit, enum console_section section, const char *heading);
void bare_page_begin(struct visit *visit, const char *heading);
enum console_status page_end(struct visit *visit);

/* Writes a whole page that says one thing, and returns the status. */
enum console_status show_message(struct visit *visit, enum console_status status,
                                 const char *heading, const char *message);

/* A card is a section of a page. `id` names it, and `aside` stands beside its heading. */
void card_begin(struct visit *visit, const char *id, const char *heading, const char *aside);
void card_end(struct visit *visit);

/*
 * A row is written in three parts: a picture if it has one, then after row_text its lines, and
 * after row_side its figures and actions. `style` is a class, or "".
 */
void row_begin(struct visit *visit, const char *style);
void row_text(struct visit *visit);
void row_side(struct visit *visit);
void row_end(struct visit *visit);

/* Writes one of a row's lesser lines, unless the text is empty. */
void put_detail(struct visit *visit, const char *text);

/* Writes a short word in a colour: `tone` is "good", "bad", "warn" or "". */
void put_badge(struct visit *visit, const char *tone, const char *text);

/* Writes one entry of a list of the class `facts`. */
void put_fact(struct visit *visit, const char *name, const char *value);

/* These write what a card says when it has no rows, and one of the links in a list of `tabs`. */
void put_empty(struct visit *visit, const char *text);
void put_tab(struct visit *visit, const char *link, const char *label, bool is_current);

/* Writes the query's title, for a form that is sent by GET. */
void put_title_field(struct visit *visit);

/* Writes a link to an action's form, which leads back here. A read-only operator gets none. */
void put_action(struct visit *visit, const char *label, const char *link);

/* Writes a player's gamertag as a link to their page, and a picture that has its initial. */
void put_player(struct visit *visit, gamer_id gamer);
void put_portrait(struct visit *visit, gamer_id gamer);

/* The query's page has the items from `first` up to `end`. */
struct paging {
    uint32_t first;
    uint32_t end;
    uint32_t total;
    uint32_t page;
};

struct paging paging_of(const struct visit *visit, uint32_t total);
void put_paging(struct visit *visit, struct paging paging);

/* Each of these returns a plain text that lasts as long as the visit. */
const char *gamertag_of(struct visit *visit, gamer_id gamer);
const char *note_text(struct visit *visit, uint64_t note); /* It is "" if there is none. */
const char *grouped(struct visit *visit, int64_t number);  /* "12,345" */
const char *count_of(struct visit *visit, uint64_t count, const char *noun); /* "1,200 rows" */
const char *moment_text(struct visit *visit, playlog_ticks time); /* "2031-05-17 20:41:07" */
const char *day_text(struct visit *visit, uint32_t day);
const char *size_text(struct visit *visit, uint64_t bytes);
const char *duration_text(struct visit *visit, playlog_ticks length); /* "3 hours" */

/* Joins two texts with a dot between them, if both are there. */
const char *joined(struct visit *visit, const char *first, const char *second);

static inline double percent_of(uint64_t part, uint64_t whole)
{
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

#endif
