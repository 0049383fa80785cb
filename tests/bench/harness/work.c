#include "tests/bench/harness/work.h"

#include "events/columns.h"
#include "tests/bench/harness/trial.h"

enum {
    SCALED_MIN = 1000,
    WIDE_COLUMNS = 32,
    WIDE_ROWS = 1024,
    VISITORS = 8,
};

static uint32_t scaled(uint32_t size, double scale)
{
    if (size <= SCALED_MIN) return size;
    return size * scale > SCALED_MIN ? (uint32_t)(size * scale) : SCALED_MIN;
}

struct work work_scaled(struct work work, uint64_t seed, double scale)
{
    work.seed = seed;
    work.gamers = scaled(work.gamers, scale);
    work.boards = work.boards ? scaled(work.boards, scale) : 1;
    work.count = scaled(work.count, scale);
    return work;
}

uint32_t work_pick(const struct work *work, uint64_t index, uint32_t limit)
{
    answer mixed = answer_add(answer_add(answer_add(0, work->seed), index), limit);
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

/* Not snprintf, which would cost more than some of the calls that are timed. */
static struct name numbered(char initial, uint32_t number)
{
    struct name name = {{initial}};
    for (size_t place = sizeof name.text - 2; place > 0; place--, number /= 10)
        name.text[place] = (char)('0' + number % 10);
    return name;
}

struct name gamer_name(uint32_t gamer)
{
    return numbered('G', gamer);
}

struct name subject_name(uint32_t subject)
{
    return numbered('s', subject);
}

/* Rows are made once and reused, so that neither side is timed encoding them. */
static struct span wide_columns(const struct work *work, uint32_t index)
{
    static struct buffer rows[WIDE_ROWS];
    struct buffer *row = &rows[index % WIDE_ROWS];
    if (row->size > 0) return buffer_span(row);

    struct name names[WIDE_COLUMNS];
    playlog_column columns[WIDE_COLUMNS];
    for (uint32_t i = 0; i < WIDE_COLUMNS; i++) {
        names[i] = subject_name(i);
        columns[i] = (playlog_column){
            .name = names[i].text,
            .type = PLAYLOG_COLUMN_INT64,
            .integer = work_pick(work, (uint64_t)index * WIDE_COLUMNS + i, UINT32_MAX),
        };
    }
    MUST(columns_encode(columns, WIDE_COLUMNS, row));
    return buffer_span(row);
}

struct score work_score(const struct work *work, uint32_t index)
{
    if (work->shape == SHAPE_EQUAL) return (struct score){.gamer = index, .rating = 1};

    uint32_t rows = work_rows(work);
    uint32_t row = index < rows ? index : work_pick(work, index, rows);
    /* With this spread, a rating carries its gamer past about a tenth of the board. */
    uint32_t talent = work->shape == SHAPE_RISING ? 0 : work_pick(work, row, 10 * rows);
    return (struct score){
        .gamer = row % work->gamers,
        .mode = (int32_t)(row / work->gamers),
        .rating = (int64_t)talent + index,
        .columns = work->shape == SHAPE_WIDE ? wide_columns(work, index) : (struct span){0},
    };
}

struct action work_action(const struct work *work, enum action_kind kind, uint32_t index)
{
    struct action action = {.kind = kind,
                            .value = 10 * (int64_t)index + 1 + work_pick(work, index, 9)};
    if (kind == ACTION_VISIT) {
        action.subject = PLAYER + 1 + index % VISITORS;
        action.name = gamer_name(action.subject);
    } else {
        action.subject = work->subjects ? index % work->subjects : index;
        action.name = subject_name(action.subject);
    }
    return action;
}

answer answer_add_bytes(answer so_far, struct span bytes)
{
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        so_far = answer_add(so_far, word);
    }
    for (; at < bytes.size; at++)
        so_far = answer_add(so_far, (uint8_t)bytes.data[at]);
    return so_far;
}

answer entry_answer(uint64_t rank, struct span gamertag, int64_t rating)
{
    return answer_add(answer_add_bytes(answer_add(0, rank), gamertag), (uint64_t)rating);
}
