/* Sequences of API calls. Whatever they are, the session must replay. */
#include "engine/client/client.h"
#include "events/util/calendar.h"
#include "fuzz/targets/targets.h"

struct caller {
    playlog_client *client;
    struct reader bytes;
    playlog_operation kept;
    uint32_t depth;
};

static playlog_ticks now;

static playlog_ticks read_clock(void *user)
{
    (void)user;
    return now;
}

playlog_client *open_unsaved_client(void)
{
    if (file_status("title/GamerServices/Leaderboards.json").kind == FILE_MISSING) {
        write_scratch_file(
            "title/GamerServices/Achievements.json",
            span_of("[{\"key\":\"a\",\"score\":5,\"translations\":{\"cs\":{\"name\":\"A\"}}},"
                    "{\"key\":\"b\",\"score\":1,\"stat\":\"a\",\"threshold\":9}]"));
        write_scratch_file(
            "title/GamerServices/Leaderboards.json",
            span_of("[{\"key\":\"a\",\"keep\":\"sum\",\"season\":\"monthly\",\"minimum\":-9},"
                    "{\"key\":\"b\",\"keep\":\"best\",\"format\":\"time\"}]"));
    }
    playlog_options options = {
        .size = sizeof options,
        .store_directory = "/dev/null/store",
        .title_directory = "title",
        .configuration = &(playlog_configuration){.size = sizeof(playlog_configuration)},
        .clock = read_clock,
        .flags = PLAYLOG_PLAY_ON_UNSAVED | PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_REPLAY_VARIABLE,
    };
    now = PLAYLOG_TICKS_UNIX_EPOCH;
    playlog_client *client = NULL;
    require(playlog_open(&options, &client, NULL) == PLAYLOG_OK);
    return client;
}

struct word {
    char text[24];
};

static struct word take_word(struct caller *caller)
{
    struct word word = {{0}};
    get_copy(&caller->bytes, word.text, get_varint(&caller->bytes) % sizeof word.text);
    return word;
}

static void make_call(struct caller *caller);

static void on_done(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    (void)completion;
    struct caller *caller = user;
    if (caller->depth > 4) return;
    caller->depth++;
    make_call(caller);
    caller->depth--;
}

static void rate(struct caller *caller, playlog_gamer gamer, const char *board, int64_t number)
{
    struct word text = take_word(caller);
    playlog_column column = {
        .name = text.text, .integer = number, .real = (double)number, .data = text.text};
    column.type = (playlog_column_type)(get_varint(&caller->bytes) % 10);
    playlog_rating rating = {board, (int32_t)(number % 2), number, &column, text.text[0] != '\0'};
    playlog_begin_rate(caller->client, gamer, &rating, on_done, caller, &caller->kept);
}

static void read_board(struct caller *caller, const char *board, int64_t number)
{
    struct word around = take_word(caller);
    const char *gamertags[] = {around.text, "Ada"};
    playlog_query query = {
        .size = sizeof query, .board = board, .gamertags = gamertags, .season_of = number};
    query.start = (uint32_t)get_varint(&caller->bytes);
    query.page_size = (uint32_t)get_varint(&caller->bytes);
    query.seasons_ago = (uint32_t)get_varint(&caller->bytes);
    query.scope = (playlog_scope)(get_varint(&caller->bytes) % 4);
    query.around = around.text[0] ? around.text : NULL;
    query.gamertag_count = query.scope == PLAYLOG_SCOPE_LIST ? COUNT_OF(gamertags) : 0;
    playlog_page *page = NULL;
    playlog_read_board(caller->client, &query, &page);
    playlog_page_down(caller->client, &page);
    playlog_page_up(caller->client, &page);
    playlog_free(page);
}

enum call {
    UPDATE,
    SIGN_IN,
    SIGN_OUT,
    AWARD,
    BEGIN_AWARD,
    RATE,
    WAIT,
    STAT,
    PRESENCE,
    READ_BOARD,
    ACHIEVEMENTS,
    RESET,
    MARK,
    TRIAL,
    FLUSH,
    SET_CLOCK,
    CALL_KINDS,
};

static void make_call(struct caller *caller)
{
    playlog_client *client = caller->client;
    uint64_t call = get_varint(&caller->bytes);
    playlog_gamer gamer = (playlog_gamer)get_varint(&caller->bytes);
    struct word word = take_word(caller);
    int64_t number = get_signed(&caller->bytes);
    switch ((enum call)(call % CALL_KINDS)) {
    case SIGN_IN:
        playlog_sign_in(client, (int32_t)number, word.text, NULL);
        break;
    case SIGN_OUT:
        playlog_sign_out(client, gamer);
        break;
    case AWARD:
        playlog_award(client, gamer, word.text);
        break;
    case BEGIN_AWARD:
        playlog_begin_award(client, gamer, word.text, on_done, caller, NULL);
        break;
    case RATE:
        rate(caller, gamer, word.text, number);
        break;
    case WAIT:
        playlog_wait(client, number ? (playlog_operation)number : caller->kept, NULL);
        break;
    case STAT:
        playlog_report_stat(client, gamer, word.text, (playlog_stat_kind)(call / CALL_KINDS % 6),
                            number);
        break;
    case PRESENCE:
        playlog_set_presence(client, gamer, (playlog_presence_mode)(number % 64), (int32_t)number);
        break;
    case READ_BOARD:
        read_board(caller, word.text, number);
        break;
    case ACHIEVEMENTS:
        playlog_begin_get_achievements(client, gamer, on_done, caller, NULL);
        break;
    case RESET:
        playlog_reset_progress(client, gamer);
        break;
    case MARK:
        playlog_mark(client, word.text);
        break;
    case TRIAL:
        playlog_simulate_trial_mode(client, number != 0);
        break;
    case FLUSH:
        playlog_begin_flush(client, on_done, caller, NULL);
        break;
    case SET_CLOCK:
        now = number;
        break;
    default:
        playlog_update(client);
    }
}

void make_calls(playlog_client *client, struct span calls)
{
    struct caller caller = {.client = client, .bytes = reader_of(calls)};
    while (caller.bytes.left > 0)
        make_call(&caller);
    /* No callback may outlive `caller`. With no bytes left, they only update. */
    playlog_flush(client);
}

static void put_call(struct buffer *out, enum call call, const char *word, int64_t number)
{
    put_varint(out, call);
    put_varint(out, 1);
    put_span(out, span_of(word));
    put_signed(out, number);
}

static void put_calls(struct buffer *out)
{
    put_call(out, SIGN_IN, "Ada", PLAYLOG_ANY_PLAYER);
    put_call(out, SIGN_IN, "Bo", 2);
    put_call(out, RESET, "", 0);
    put_call(out, UPDATE, "", 0);
    put_call(out, AWARD, "a", 0);
    put_call(out, AWARD, "unknown", 0);
    put_call(out, STAT, "a", 12);
    put_call(out, PRESENCE, "", PLAYLOG_PRESENCE_LEVEL);
    put_call(out, MARK, "here", 0);
    put_call(out, TRIAL, "", 1);
    put_call(out, SET_CLOCK, "", PLAYLOG_TICKS_UNIX_EPOCH + 40 * TICKS_PER_DAY);
    put_call(out, UPDATE, "", 0);
    for (int64_t type = 0; type <= PLAYLOG_COLUMN_STREAM; type++) {
        put_call(out, RATE, type % 2 ? "a" : "b", type / 3);
        put_span(out, span_of("column"));
        put_varint(out, (uint64_t)type);
    }
    put_call(out, SIGN_OUT, "", 0);
}

playlog_client *play_sample_session(void)
{
    struct buffer calls = {0};
    put_calls(&calls);
    playlog_client *client = open_unsaved_client();
    make_calls(client, buffer_span(&calls));
    buffer_free(&calls);

    struct input corrections[] = {
        {{.type = EVENT_award_revocation,
          .award_revocation = {1, span_of("a"), false, span_of("why")}},
         span_of("Ada")},
        {{.type = EVENT_imported_rating, .imported_rating = {2, span_of("b"), 0, 7, {0}, 0}},
         span_of("Bo")},
        {{.type = EVENT_imported_award, .imported_award = {2, span_of("a"), 99, true}},
         span_of("Bo")},
    };
    for (size_t i = 0; i < COUNT_OF(corrections); i++)
        require(client_submit(client, &corrections[i]).result == PLAYLOG_OK);
    require(playlog_flush(client) == PLAYLOG_OK);
    return client;
}

static void run(struct span input)
{
    playlog_client *client = open_unsaved_client();
    make_calls(client, input);
    require(replays_identically(client));
    require(playlog_close(client) == PLAYLOG_OK);
}

const struct fuzz_target calls_target = {"calls", run, put_calls};
