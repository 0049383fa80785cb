/* The console's pages, and the parts that several of them show. */
#ifndef SERVICE_CONSOLE_PAGES_PAGES_H
#define SERVICE_CONSOLE_PAGES_PAGES_H

#include "service/console/data/player_history.h"
#include "service/console/pages/layout.h"
#include "service/console/state.h"

/* Writes a page. With STATUS_NOT_FOUND it may leave the writing to its caller. */
typedef enum console_status page_server(struct visit *visit);

page_server serve_overview;
page_server serve_players;
page_server serve_player;
page_server serve_timeline;
page_server serve_boards;
page_server serve_board;
page_server serve_bounds;
page_server serve_achievements;
page_server serve_findings;
page_server serve_player_reports;
page_server serve_crashes;
page_server serve_log;

/* These send files. */
page_server serve_bundle;
page_server serve_picture;
page_server serve_style;
page_server serve_icon;

/* Asks for the reason of the action with this name, or with that given, carries it out. */
enum console_status serve_action(struct visit *visit, const char *name);

/* Players */

/* Returns the account that the query's `id` numbers, or NULL. */
const struct account_event *queried_account(const struct visit *visit);

/* Returns an unfolded history of the player in the visit's title, up to now. */
struct player_history history_of(const struct visit *visit, gamer_id gamer);

/* Begins a player's page with their names, their bans, the actions on them, and the tabs. */
void player_page_begin(struct visit *visit, const struct account_event *account);

struct audit_row;

/* Returns when and where an award or a rating was earned, as one line. */
const char *provenance_text(struct visit *visit, const struct audit_row *row);

/* Boards */

/* Returns the rules of a board's mode, or NULL. */
const struct board_event *board_rules_of(const struct visit *visit, struct span key, int32_t mode);

/* These return a board's name, a rating as its players read it, and the days of a season. */
const char *board_label(struct visit *visit, struct span key, int32_t mode);
const char *rating_label(struct visit *visit, struct span key, int32_t mode, int64_t rating);
const char *season_label(struct visit *visit, const struct board *board);

const char *board_link(struct visit *visit, struct span key, const struct board *board);

/* Reads the query's `minimum` and `maximum`. Returns false if they are no bounds. */
bool queried_bounds(const struct visit *visit, struct board_bounds_event *bounds);

/* Achievements */

/* Returns the name of the achievement with this key, or else the key. */
const char *achievement_label(struct visit *visit, struct span key);
void put_achievement_picture(struct visit *visit, const struct catalog_entry *entry);

/* Findings and reports. Zeros in a filter take everything. */

struct finding_filter {
    gamer_id gamer;
    struct span board;
};

/* Writes a card with the newest open findings. With none, it writes one only `if_empty`. */
void put_findings_card(struct visit *visit, struct finding_filter filter, bool if_empty);
uint32_t count_open_findings(struct visit *visit, struct finding_filter filter);

/* Does the same for the open reports about a player, or with 0 about anyone. */
void put_reports_card(struct visit *visit, gamer_id about, bool if_empty);
uint32_t count_open_reports(const struct visit *visit);

uint32_t count_crashes(const struct visit *visit);

/* Writes the tabs of the page of reports. */
void put_report_tabs(struct visit *visit);

/* The operators' log */

/* Returns what an action did, as a phrase that follows the operator's name. */
const char *action_phrase(struct visit *visit, const struct operator_action_event *action);

#endif
