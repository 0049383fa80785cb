/* What the families of achievements and boards share with the desk and the operator. */
#ifndef SERVICE_RULES_PROGRESS_PROGRESS_H
#define SERVICE_RULES_PROGRESS_PROGRESS_H

#include "service/rules/accounts/accounts.h"

enum {
    ASSET_SIZE_MAX = 16 << 20,
    TITLE_BOARDS_MAX = 128, /* that the operator defines */
    TITLE_MODES_MAX = 1024, /* further ones, that games define by rating them */
    ACHIEVEMENTS_LISTED_MAX = 128,
    ENTRIES_MAX = 128,
};

extern const struct vocabulary mime_words; /* by an asset's `is_model` */

static inline struct state *title_of(const struct call *call)
{
    return service_title(call->state->service, call->title);
}

/* NULL if the title defines none such. */
static inline const struct board_event *board_of(const struct call *call, struct span key,
                                                 int32_t mode)
{
    return FIND_ROW(call->tables, board, .title = call->title, .key = key, .mode = mode);
}

/* One that came from a title's files, where a board is declared for all modes. */
static inline bool is_provisioned(const struct board_event *board)
{
    return board->any_columns;
}

/* Whether a game has defined it, by rating another mode of a provisioned board. */
static inline bool is_further_mode(const struct board_event *board)
{
    return is_provisioned(board) && board->mode != 0;
}

/* The board, or for a mode that nobody has rated yet its provisioned mode 0. NULL if neither. */
const struct board_event *board_or_pattern(const struct call *call, struct span key, int32_t mode);

uint32_t count_further_modes(const struct call *call);

/* Records the board's definition, if so far it has only a pattern. */
void define_mode(struct call *call, struct span key, int32_t mode);

/* The type that a board declares for a column; -1 if it has none of that name. */
int declared_type(const struct board_event *board, struct span name);

/* The season that a rating made now would go to. */
uint32_t current_season(const struct call *call, const struct board_event *board);

/* Gives a rating to its board, which keeps it or not. A withdrawn or banned one is dropped. */
void submit_entry(struct call *call, const struct entry_event *entry);

/* The asset with this hash, if the caller may read it. Refusals: NOT_FOUND, NOT_AUTHORIZED. */
enum wire_code find_readable_asset(const struct call *call, struct span hash,
                                   const struct asset_event **asset);

/* Appends a part of it. False if a note could not be read. */
bool read_asset(const struct call *call, const struct asset_event *asset, uint32_t offset,
                uint32_t size, struct buffer *out);

#endif
