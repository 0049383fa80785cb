#include "service/index/index.h"

#include "io/log/files/snapshot.h"
#include "projections/facts.h"
#include "projections/image.h"
#include "service/index/index_file.h"

#include <playlog/client.h>

#include <stdlib.h>

enum {
    /* Folding so many events again costs a command less than a commit of the index would. */
    TAIL_EVENTS_MAX = 64,
    NUMBER_SIZE = 4,
};

/* A key of the file's values starts with one of these. */
enum key_kind {
    KEY_HEAD = 'h',
    KEY_NAME = 'n',     /* A gamer gives the gamertag. */
    KEY_GAMERTAG = 'g', /* A gamertag in lower case, a NUL and its own spelling give the gamer. */
    KEY_USERNAME = 'u', /* So does a username in lower case, which the account may have given up. */
    KEY_AWARD = 'a',    /* A title, a gamer and an achievement give an award_standing. */
};

/* No command reads these tables, and they change often. A command that did would load the state. */
static const enum table_id left_out[] = {
    TABLE_refresh_token, TABLE_refresh_attempt, TABLE_rich_presence, TABLE_message,
    TABLE_epoch,         TABLE_tally,           TABLE_recent_rating, TABLE_salvaged_facts,
    TABLE_proof,         TABLE_upload_piece,    TABLE_reply,
};

struct state_index {
    struct index_file file;
    struct name_source gamers;
    struct fold_filter filter;
    struct log *log;
    struct state *state;
    struct username_reader usernames;
    uint64_t saved_position;
    uint64_t awards; /* So many are held. */
    bool is_outdated;
    ARRAY(char *) names_read;
};

#define INDEX_WITH(member, pointer) \
    ((struct state_index *)((char *)(pointer)-offsetof(struct state_index, member)))

struct key {
    char bytes[INDEX_KEY_SIZE_MAX];
    size_t size;
};

static struct span key_span(const struct key *key)
{
    return (struct span){key->bytes, key->size};
}

static void add_number(struct key *key, uint32_t number)
{
    for (size_t i = NUMBER_SIZE; i-- > 0;)
        key->bytes[key->size++] = (char)(number >> 8 * i);
}

static struct key key_of_number(enum key_kind kind, uint32_t number)
{
    struct key key = {{(char)kind}, 1};
    add_number(&key, number);
    return key;
}

/* No name fills a key, so a text that is cut short finds nothing. */
static struct key key_of_name(enum key_kind kind, struct span name)
{
    struct key key = {{(char)kind}, 1};
    for (size_t i = 0; i < name.size && key.size < sizeof key.bytes; i++)
        key.bytes[key.size++] = ascii_lower(name.data[i]);
    return key;
}

static struct key key_of_player(uint32_t title, gamer_id gamer)
{
    struct key key = key_of_number(KEY_AWARD, title);
    add_number(&key, gamer);
    return key;
}

/* An achievement's key may be long, and then goes by its hash. */
static struct key key_of_award(const struct state_index *index, uint32_t title, gamer_id gamer,
                               struct span achievement)
{
    const struct state *known = service_title(index->state->service, title);
    struct span current = renames_resolve(&known->awards.renames, achievement);
    struct key key = key_of_player(title, gamer);
    struct digest hash;
    if (current.size >= sizeof hash) {
        hash = digest_of(current);
        current = (struct span){(const char *)hash.bytes, sizeof hash};
    }
    if (current.size > 0) memcpy(key.bytes + key.size, current.data, current.size);
    key.size += current.size;
    return key;
}

static uint32_t number_in(struct span value)
{
    return value.size == NUMBER_SIZE ? (uint32_t)load_fixed(value.data, NUMBER_SIZE) : 0;
}

static uint32_t get_number(struct state_index *index, struct key key)
{
    return number_in(index_file_get(&index->file, key_span(&key)));
}

/* The number 0 removes the key. */
static void set_number(struct state_index *index, struct key key, uint32_t number)
{
    char bytes[NUMBER_SIZE];
    store_fixed(bytes, number, sizeof bytes);
    index_file_set(&index->file, key_span(&key),
                   (struct span){number ? bytes : NULL, sizeof bytes});
}

/* Finds the first key from `*key` on that starts with the prefix, and gives its number, or 0. */
static uint32_t seek_number(struct state_index *index, struct key prefix, struct key *key)
{
    struct span found = key_span(key);
    struct span value;
    if (!index_file_seek(&index->file, &found, &value) || found.size < prefix.size ||
        found.size >= sizeof key->bytes || memcmp(found.data, prefix.bytes, prefix.size) != 0)
        return 0;
    memmove(key->bytes, found.data, found.size);
    key->size = found.size;
    return number_in(value);
}

static struct span get_gamertag(struct name_source *source, uint32_t gamer)
{
    struct state_index *index = INDEX_WITH(gamers, source);
    struct key key = key_of_number(KEY_NAME, gamer);
    struct span name = index_file_get(&index->file, key_span(&key));
    if (name.size == 0) return span_of("");
    char *copy = array_reserve(&index->names_read, 1) ? calloc(name.size + 1, 1) : NULL;
    index->file.rows.has_failed |= !copy;
    if (!copy) return span_of("");
    array_push(&index->names_read, memcpy(copy, name.data, name.size));
    return (struct span){copy, name.size};
}

/* Gives the key of one spelling of a gamertag, or with an empty one what all its keys start with.
 */
static struct key key_of_gamertag(struct span name, struct span spelling)
{
    struct key key = key_of_name(KEY_GAMERTAG, name);
    if (key.size + 1 + spelling.size > sizeof key.bytes) return key;
    key.bytes[key.size++] = '\0';
    if (spelling.size > 0) memcpy(key.bytes + key.size, spelling.data, spelling.size);
    key.size += spelling.size;
    return key;
}

static uint32_t find_gamertag(struct name_source *source, struct span name)
{
    struct state_index *index = INDEX_WITH(gamers, source);
    struct key any_case = key_of_gamertag(name, (struct span){0});
    uint32_t exact = get_number(index, key_of_gamertag(name, name));
    return exact ? exact : seek_number(index, any_case, &any_case);
}

/* A name is only ever added, or traded with another, so no key is left over. */
static bool set_gamertag(struct name_source *source, uint32_t gamer, struct span name)
{
    struct state_index *index = INDEX_WITH(gamers, source);
    struct key key = key_of_number(KEY_NAME, gamer);
    if (name.size == 0) return true;
    index_file_set(&index->file, key_span(&key), name);
    set_number(index, key_of_gamertag(name, name), gamer);
    return true;
}

static void add_username(struct state_index *index, const struct account_event *account)
{
    struct span username = index->usernames.read(index->usernames.owner, account);
    if (username.size > 0) set_number(index, key_of_name(KEY_USERNAME, username), account->gamer);
}

gamer_id state_index_find_username(struct state_index *index, struct span username)
{
    gamer_id gamer = get_number(index, key_of_name(KEY_USERNAME, username));
    const struct account_event *account =
        gamer ? FIND_ROW(index->state->service->tables, account, .gamer = gamer) : NULL;
    if (!account) return 0;
    struct span present = index->usernames.read(index->usernames.owner, account);
    return span_equal_ignoring_case(present, username) ? gamer : 0;
}

static bool search_kind(struct state_index *index, struct key prefix, gamer_visitor *visit,
                        void *context)
{
    struct key key = prefix;
    for (gamer_id gamer; (gamer = seek_number(index, prefix, &key)); key.bytes[key.size++] = '\0') {
        struct span name = {key.bytes + 1, key.size - 1};
        bool is_current = key.bytes[0] == KEY_GAMERTAG || state_index_find_username(index, name);
        if (is_current && !visit(context, gamer)) return false;
    }
    return true;
}

void state_index_search(struct state_index *index, struct span prefix, gamer_visitor *visit,
                        void *context)
{
    if (search_kind(index, key_of_name(KEY_GAMERTAG, prefix), visit, context))
        search_kind(index, key_of_name(KEY_USERNAME, prefix), visit, context);
}

enum award_standing state_index_award(struct state_index *index, uint32_t title, gamer_id gamer,
                                      struct span key)
{
    return (enum award_standing)get_number(index, key_of_award(index, title, gamer, key));
}

uint64_t state_index_count_awards(const struct state_index *index)
{
    return index->awards;
}

static void set_standing(struct state_index *index, struct key key, enum award_standing from,
                         enum award_standing to)
{
    index->awards += to == AWARD_HELD;
    index->awards -= from == AWARD_HELD;
    set_number(index, key, to);
}

/* Changes an award's standing, if it is `from`. */
static void move_award(struct state_index *index, gamer_id gamer, struct span achievement,
                       enum award_standing from, enum award_standing to)
{
    struct key key = key_of_award(index, index->state->service->title, gamer, achievement);
    if (get_number(index, key) == from) set_standing(index, key, from, to);
}

static void remove_awards(struct state_index *index, const struct player_reset_event *reset)
{
    struct key prefix = key_of_player(reset->title, reset->gamer);
    struct key key = prefix;
    for (uint32_t standing; (standing = seek_number(index, prefix, &key));)
        set_standing(index, key, (enum award_standing)standing, AWARD_ABSENT);
}

static void take_progress(struct state_index *index, struct state *title, const struct event *event,
                          struct origin origin)
{
    const struct award_revocation_event *revocation = &event->award_revocation;
    if (is_award(event)) {
        struct awarded it = awarded_in(event, origin);
        move_award(index, it.gamer, it.key, AWARD_ABSENT, AWARD_HELD);
    } else if (event->type == EVENT_award_revocation) {
        move_award(index, revocation->gamer, revocation->key,
                   revocation->undoes ? AWARD_REVOKED : AWARD_HELD,
                   revocation->undoes ? AWARD_HELD : AWARD_REVOKED);
    } else if (event->type == EVENT_catalog) {
        struct outcome outcome = state_fold_catalog(title, &event->catalog);
        index->file.rows.has_failed |= outcome.result != PLAYLOG_OK;
        index->is_outdated |= outcome.changed;
    } else if (event->type == EVENT_awards_reset) {
        index->is_outdated = true;
    }
}

static void follow_account(struct state_index *index, const struct account_event *account)
{
    const struct account_event *old =
        table_find(index->state->service->tables, TABLE_account, account);
    index->is_outdated |= account->gone;
    if (!old || old->username_note != account->username_note) add_username(index, account);
}

/* The usual fold takes the rows. It would keep progress in memory, by arrays of all gamers. */
static bool takes_event(struct fold_filter *filter, const struct event *event, struct origin origin)
{
    struct state_index *index = INDEX_WITH(filter, filter);
    struct service *service = index->state->service;
    index->is_outdated |= is_of_release_one(origin);
    switch (event->type) {
    case EVENT_request:
    case EVENT_reply:
    case EVENT_board_rules:
        return false;
    case EVENT_account:
        follow_account(index, &event->account);
        return false;
    case EVENT_player_reset:
        remove_awards(index, &event->player_reset);
        return tables_put(service->tables, event);
    default:
        if (table_of(event->type) != TABLE_COUNT)
            return index->file.rows.lacks[table_of(event->type)];
        if (service_title(service, service->title))
            take_progress(index, service_title(service, service->title), event, origin);
        return true;
    }
}

static const struct key head_key = {{KEY_HEAD}, 1};

/* Appends what must be the same when the index is read: the program's tables, and the log. */
static bool put_identity(struct buffer *out, struct log *log, uint64_t position)
{
    struct digest commit;
    playlog_error error;
    if (position == 0 || identify_commit(log, position, &commit, &error) != PLAYLOG_OK)
        return false;
    put_bytes(out, &commit, sizeof commit);
    put_text(out, PLAYLOG_VERSION);
    tables_describe(out);
    return !out->failed;
}

/* A title goes as the image of a game that has only its catalog and its former keys. */
static void put_title(struct buffer *out, const struct state *title)
{
    struct state files = {.catalog = title->catalog,
                          .awards.renames = title->awards.renames,
                          .boards.renames = title->boards.renames};
    struct buffer image = {0};
    out->failed |= !image_encode(&files, &image);
    put_span(out, buffer_span(&image));
    buffer_free(&image);
}

static void commit(struct state_index *index)
{
    const struct state *state = index->state;
    const struct service *service = state->service;
    struct buffer head = {0};
    put_varint(&head, state->position);
    bool is_identified = put_identity(&head, index->log, state->position);
    put_varint(&head, names_count(&state->gamers));
    put_varint(&head, index->file.rows.last_serial);
    put_varint(&head, index->awards);
    server_clock_put(&head, tables_clock(service->tables));
    for (uint32_t i = 0; i < service->titles.count; i++)
        put_title(&head, &service->titles.items[i]);
    index->file.rows.has_failed |= head.failed || !is_identified;
    index_file_set(&index->file, key_span(&head_key), buffer_span(&head));
    index_file_commit(&index->file);
    buffer_free(&head);
}

static bool has_identity(struct reader *head, struct log *log, uint64_t position)
{
    struct buffer identity = {0};
    bool is_same = put_identity(&identity, log, position) &&
                   span_equal(get_bytes(head, identity.size), buffer_span(&identity));
    buffer_free(&identity);
    return is_same;
}

static bool read_head(struct state_index *index)
{
    struct state *state = index->state;
    struct reader head = reader_of(index_file_get(&index->file, key_span(&head_key)));
    state->position = index->saved_position = get_varint(&head);
    if (!has_identity(&head, index->log, state->position)) return false;
    struct service *service = state->service = service_create();
    if (!service) return false;
    state->gamers = (struct names){.count = (uint32_t)get_varint(&head), .source = &index->gamers};
    index->file.rows.last_serial = get_varint(&head);
    index->awards = get_varint(&head);
    if (!server_clock_get(&head, tables_clock(service->tables))) return false;
    while (head.left > 0) {
        if (!array_reserve(&service->titles, 1)) return false;
        array_push(&service->titles, (struct state){0});
        if (image_decode(get_span(&head), service_title(service, service->titles.count)) !=
            PLAYLOG_OK)
            return false;
    }
    service->filter = &index->filter;
    tables_use_store(service->tables, &index->file.rows);
    return !head.failed;
}

static struct state_index *begin(struct log *log, enum index_opening opening,
                                 struct username_reader usernames, struct state *state)
{
    struct state_index *index = calloc(1, sizeof *index);
    if (!index) return NULL;
    index->gamers = (struct name_source){get_gamertag, find_gamertag, set_gamertag};
    index->filter.takes = takes_event;
    index->log = log;
    index->state = state;
    index->usernames = usernames;
    if (!index_file_open(&index->file, log, opening)) {
        state_index_close(index, false);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        index->file.rows.lacks[left_out[i]] = true;
    return index;
}

struct state_index *state_index_open(struct log *log, bool waits, struct username_reader usernames,
                                     struct state *state)
{
    struct state_index *index =
        begin(log, waits ? INDEX_EXISTING : INDEX_EXISTING_IF_FREE, usernames, state);
    if (!index || read_head(index)) return index;
    index->is_outdated = true;
    state_index_close(index, false);
    return NULL;
}

bool state_index_has_failed(const struct state_index *index)
{
    return index->file.rows.has_failed;
}

bool state_index_is_outdated(const struct state_index *index)
{
    return index->is_outdated || state_index_has_failed(index);
}

void state_index_close(struct state_index *index, bool is_exact)
{
    if (!index) return;
    index->file.rows.has_failed |= index->is_outdated;
    if (is_exact && index->state->position > index->saved_position + TAIL_EVENTS_MAX) commit(index);
    index_file_close(&index->file);
    for (uint32_t i = 0; i < index->names_read.count; i++)
        free(index->names_read.items[i]);
    free(index->names_read.items);
    free(index);
}

static void copy_awards(struct state_index *index, uint32_t title)
{
    const struct awards *awards = &service_title(index->state->service, title)->awards;
    for (gamer_id gamer = 1; gamer < awards->latest.count; gamer++) {
        for (uint32_t i = awards_latest(awards, gamer); i != NO_ITEM;
             i = awards->all.items[i].earlier) {
            struct key key =
                key_of_award(index, title, gamer, keyed_index_key(&awards->keyed_index, i));
            set_standing(index, key, AWARD_ABSENT,
                         awards->all.items[i].is_revoked ? AWARD_REVOKED : AWARD_HELD);
        }
    }
}

static void copy_state(struct state_index *index)
{
    const struct state *state = index->state;
    const struct tables *tables = state->service->tables;
    /* Claims belong to the boards. The fold of a ban looks for some, and must find none. */
    index->file.rows.lacks[TABLE_claim] = true;
    tables_copy_to_store(tables, &index->file.rows);
    for (gamer_id gamer = 1; gamer <= names_count(&state->gamers); gamer++) {
        const struct account_event *account = FIND_ROW(tables, account, .gamer = gamer);
        set_gamertag(&index->gamers, gamer, names_get(&state->gamers, gamer));
        if (account) add_username(index, account);
    }
    for (uint32_t title = 1; title <= state->service->titles.count; title++)
        copy_awards(index, title);
}

/* An erasure that comes after this check will delete the file, which exists by then. */
void state_index_write(struct log *log, uint64_t scrubs, struct username_reader usernames,
                       struct state *state)
{
    /* The first request after release one's will move every row's time. */
    if (tables_clock(state->service->tables)->wall == 0) return;
    struct state_index *index = begin(log, INDEX_NEW, usernames, state);
    if (!index) return;
    struct log_head head;
    playlog_error error;
    index->is_outdated = log_read_head(log, &head, &error) != PLAYLOG_OK || head.scrubs != scrubs;
    if (!index->is_outdated) copy_state(index);
    state_index_close(index, true);
}
