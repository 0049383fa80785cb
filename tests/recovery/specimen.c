#include "tests/recovery/specimen.h"

#include "io/log/frame.h"
#include "io/system.h"

#include <stdio.h>
#include <stdlib.h>

static playlog_error error;

void append_award(struct log *log, const char *gamertag, const char *key, size_t padding)
{
    struct appender appender = {.log = log};
    struct write_batch write_batch = {0};
    struct span name = span_of(gamertag);
    random_bytes(&appender.session, sizeof appender.session);
    struct event award = {.type = EVENT_award, .time = clock_now(), .award.key = span_of(key)};
    cr_assert(write_batch_add(&write_batch, 1, &award, &name));

    char *filling = calloc(padding + 1, 1);
    struct event filler = {.type = EVENT_import_end, .import_end.counts = {filling, padding}};
    filler.time = award.time;
    if (padding > 0) cr_assert(write_batch_add(&write_batch, 2, &filler, NULL));
    assert_done(log_append(&appender, &write_batch, &error));
    free(filling);
    write_batch_free(&write_batch);
    appender_free(&appender);
}

static void append_awards(struct log *log, uint32_t count, uint32_t padding_max, uint64_t *seed)
{
    for (uint32_t i = 0; i < count; i++) {
        char gamertag[16];
        char key[16];
        (void)snprintf(gamertag, sizeof gamertag, "Gamer %02u", random_below(seed, 60));
        (void)snprintf(key, sizeof key, "key-%u", random_below(seed, 3));
        append_award(log, gamertag, key, i % 4 == 0 ? random_below(seed, padding_max) : 0);
    }
}

static void save_snapshot(struct log *log)
{
    struct history history = {.log = log};
    struct state state = {0};
    assert_done(history_load(&history, LOG_END, &state, &error));
    assert_done(history_save_snapshot(&history, &state, &error));
    state_free(&state);
}

void make_specimen(const char *store, uint64_t seed)
{
    struct log *log = NULL;
    play_award(store, "Ada", "first");
    assert_done(log_open(store, LOG_EXISTING, &log, &error));
    while (head_of(store).packed_through == 0) {
        append_awards(log, 8, 40000, &seed);
        assert_done(log_pack(log, false, &error));
    }
    append_awards(log, 40, 9000, &seed);
    save_snapshot(log);
    append_awards(log, 40, 9000, &seed);
    log_close(log);
    play_award(store, "Bo", "last");

    struct data_file file = describe_data(store);
    cr_assert(file.newer.records.depth > 1 && file.newer.records.overflow_pages > 0 &&
              file.newer.free_list.entries > 0);
}

static struct path data_path(const char *store)
{
    struct path path;
    assert_done(path_format(&path, &error, "%s/data.mdb", store));
    return path;
}

struct buffer read_data(const char *store)
{
    struct buffer content = {0};
    struct path path = data_path(store);
    assert_done(file_read(path.text, SIZE_MAX, &content, &error));
    return content;
}

void write_data(const char *store, struct span content)
{
    struct path path = data_path(store);
    write_file(path.text, content);
}

struct data_file describe_data(const char *store)
{
    struct data_file file;
    struct path path = data_path(store);
    assert_done(data_file_open(&file, path.text, OPEN_TO_READ, &error));
    assert_done(data_file_read_metas(&file, &error));
    data_file_close(&file);
    file.path = NULL;
    return file;
}

struct log_head head_of(const char *store)
{
    struct log *log = NULL;
    struct log_head head;
    assert_done(log_open(store, LOG_EXISTING, &log, &error));
    assert_done(log_read_head(log, &head, &error));
    log_close(log);
    return head;
}

size_t find_bytes(struct span bytes, struct span wanted, size_t from)
{
    size_t found = span_find((struct span){bytes.data + from, bytes.size - from}, wanted);
    return found == SIZE_MAX ? SIZE_MAX : from + found;
}

uint32_t damage_rounds(void)
{
    const char *rounds = getenv("DAMAGE_ROUNDS");
    return rounds ? (uint32_t)strtoul(rounds, NULL, 10) : 0;
}

/* Picks an offset in a node's front, or anywhere in a page that has no nodes. */
static size_t place_in_node(const char *page, size_t page_size, uint64_t *seed)
{
    enum {
        NODE_FRONT_SIZE = 25 /* This covers a header, a key and a page number. */
    };
    struct lmdb_page_header header;
    memcpy(&header, page, sizeof header);
    bool has_nodes = header.kind == LMDB_BRANCH || header.kind == LMDB_LEAF;
    if (!has_nodes || header.gap_start <= sizeof header || header.gap_start > page_size)
        return random_below(seed, (uint32_t)page_size);
    uint16_t offset = 0;
    size_t node = random_below(seed, (uint32_t)(header.gap_start - sizeof header) / 2);
    memcpy(&offset, page + sizeof header + 2 * node, sizeof offset);
    return (offset + random_below(seed, NODE_FRONT_SIZE)) % page_size;
}

static void flip_a_bit(char *byte, uint64_t *seed)
{
    *byte = (char)(*byte ^ 1 << random_below(seed, 8));
}

struct buffer damaged_copy(struct span sound, size_t page_size, size_t page, enum damage damage,
                           uint64_t *seed)
{
    struct buffer copy = {0};
    put_bytes(&copy, sound.data, sound.size);
    if (!copy.data) abort();
    char *bytes = copy.data + page * page_size;
    uint32_t header_size = page < LMDB_META_PAGES ? sizeof(struct lmdb_meta) : 24;
    switch (damage) {
    case DAMAGE_CUT:
        copy.size = page * page_size;
        break;
    case DAMAGE_ZEROS:
        memset(bytes, 0, page_size);
        break;
    case DAMAGE_NOISE:
        for (size_t i = 0; i < page_size; i++)
            bytes[i] = (char)next_random(seed);
        break;
    case DAMAGE_ANY_BIT:
        flip_a_bit(bytes + random_below(seed, (uint32_t)page_size), seed);
        break;
    case DAMAGE_HEADER_BIT:
        flip_a_bit(bytes + random_below(seed, header_size), seed);
        break;
    default:
        flip_a_bit(bytes + place_in_node(bytes, page_size, seed), seed);
        break;
    }
    return copy;
}

void make_format_newer(const char *store)
{
    struct buffer content = read_data(store);
    const char bytes[] = {'P', 'L', 'O', 'G', FORMAT_VERSION, 0, FRAME_HEAD, 0};
    struct span start_of_head = {bytes, sizeof bytes};
    for (size_t at = 0; (at = find_bytes(buffer_span(&content), start_of_head, at)) != SIZE_MAX;) {
        char *frame = content.data + at;
        size_t size = FRAME_HEADER_SIZE + (size_t)load_fixed(frame + 16, 4);
        frame[4] = FORMAT_VERSION + 1;
        memcpy(frame + size, digest_of((struct span){frame, size}).bytes, DIGEST_SIZE);
    }
    write_data(store, buffer_span(&content));
    buffer_free(&content);
}
