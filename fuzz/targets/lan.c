/* What anyone on a LAN can send to a game. Neither target opens a socket. */
#include "engine/client/client.h"
#include "engine/lan/state.h"
#include "fuzz/targets/targets.h"
#include "io/lan/discovery.h"
#include "io/lan/envelope.h"

#define TITLE 7
#define MATCH_ID LAN_ID_PREFIX "0123456789abcdef"

static struct machine_id machine_numbered(uint32_t number)
{
    return (struct machine_id){{(uint8_t)(number + 1)}};
}

/* Pell hosts, on machine 0. Wren is on machine 1, and Ivo, whose game is the target, on 2. */
static struct lan_directory sample_directory(void)
{
    static const struct lan_gamertag gamertags[] = {{"Pell"}, {"Wren (1)"}, {"Ivo"}};
    struct match_settings settings = {8, 1, true, true, .properties_set = 1, .properties = {5}};
    struct lan_directory directory;
    for (uint32_t i = 0; i < COUNT_OF(gamertags); i++) {
        struct machine_id machine = machine_numbered(i);
        struct lan_party party = {{MATCH_ID}, 1, {{0, gamertags[i]}}};
        if (i == 0)
            directory_init(&directory, &settings, &machine, &party);
        else
            require(directory_admit(&directory, &machine, &party) == PLAYLOG_OK);
    }
    return directory;
}

static void examine_answer(struct span bytes)
{
    struct host_answer answer;
    struct lan_listing listing;
    if (!answer_read(bytes, &answer)) return;
    struct reader reader = reader_of(answer.listing);
    if (!get_lan_listing(&reader, &listing)) return;
    struct buffer again = {0};
    put_lan_listing(&again, &listing);
    require(again.size <= LISTING_SIZE_MAX && open_public_slots(listing_slots(&listing)) < 32);
    buffer_free(&again);
}

static void examine_envelope(struct span bytes)
{
    struct envelope envelope;
    struct envelope copy;
    if (!envelope_read(bytes, &envelope)) return;
    struct buffer again = {0};
    envelope_put(&again, &envelope);
    require(again.size <= ENVELOPE_SIZE_MAX && envelope_read(buffer_span(&again), &copy));
    require(copy.kind == envelope.kind && span_equal(copy.body, envelope.body));
    buffer_free(&again);
    struct route_entry entry;
    for (struct reader entries = reader_of(envelope.body); route_entry_next(&entries, &entry);)
        require(machine_id_is_set(&entry.machine));
}

static struct responder sample_responder(void)
{
    struct responder responder = {TITLE, .machine = machine_numbered(0)};
    struct buffer listing = buffer_over(responder.listing, sizeof responder.listing);
    struct lan_directory directory = sample_directory();
    put_lan_listing(&listing, &directory.listing);
    responder.listing_size = listing.size;
    return responder;
}

/* Each span is a datagram, from one address and at one time. */
static void run_discovery(struct span input)
{
    struct responder responder = sample_responder();
    uint32_t answers = 0;
    for (struct reader datagrams = reader_of(input); datagrams.left > 0;) {
        struct span datagram = get_span(&datagrams);
        struct discovery_packet answer = responder_answer(&responder, datagram, LOOPBACK_IP, 1);
        answers += answer.size > 0;
        require(answer.size <= datagram.size && answers <= ANSWER_BURST);
        examine_answer(datagram);
        examine_envelope(datagram);
    }
}

static void put_datagrams(struct buffer *out)
{
    struct responder responder = sample_responder();
    struct discovery_packet query = query_encode(TITLE, 1);
    struct span asked = {query.bytes, query.size};
    struct discovery_packet answer = responder_answer(&responder, asked, LOOPBACK_IP, 1);
    require(answer.size > 0);
    put_span(out, asked);
    put_span(out, (struct span){answer.bytes, answer.size});

    struct buffer entries = {0};
    struct buffer envelope = {0};
    route_entry_put(&entries, &(struct route_entry){machine_numbered(1), {LOOPBACK_IP, 9}, 5});
    envelope_put(&envelope, &(struct envelope){ENVELOPE_ROUTES, .body = buffer_span(&entries)});
    put_span(out, buffer_span(&envelope));
    buffer_free(&envelope);
    buffer_free(&entries);
}

const struct fuzz_target discovery_target = {"discovery", run_discovery, put_datagrams};

/* Each step is a byte and a span. The byte's lowest two bits pick the machine. */
enum lan_step {
    STEP_MESSAGE,
    STEP_DATAGRAM,
    STEP_LEFT,
    STEP_SILENT,
    STEP_FRAME,
    STEP_CALL, /* The game does what the span's first byte picks. */
    STEP_KINDS
};

enum {
    /* A directory is a row for each member, and four more events. */
    EVENTS_A_CHANGE_MAX = PLAYLOG_MEMBERS_MAX + 4,
    CHANGES_AT_ONCE_MAX = 36,
};

static void give(playlog_client *client, enum lan_event_kind kind, uint32_t machine,
                 struct span bytes)
{
    struct lan_event event = {kind, machine_numbered(machine), .bytes = bytes};
    lan_handle_event(client->live.lan, &event);
    session_deliver(&client->session);
}

static void put_directory_message(struct buffer *out, const struct lan_directory *directory)
{
    put_varint(out, DIRECTORY_CURRENT);
    put_lan_directory(out, directory);
}

static playlog_client *join(playlog_gamer *ivo)
{
    playlog_client *client = open_unsaved_client();
    struct lan *lan = client->live.lan = lan_new(&client->live.match, TITLE);
    require(lan && lan_link_open_isolated(&lan->link, &client->error) == PLAYLOG_OK);
    require(playlog_sign_in(client, 0, "Ivo", ivo) == PLAYLOG_OK);
    require(playlog_begin_join_match(client, MATCH_ID, NULL, NULL, NULL, NULL) == PLAYLOG_OK);

    struct lan_directory directory = sample_directory();
    struct buffer bytes = {0};
    put_lan_listing(&bytes, &directory.listing);
    give(client, LAN_FOUND, 0, buffer_span(&bytes));
    lan->own = machine_numbered(2);
    buffer_rewind(&bytes, 0);
    put_directory_message(&bytes, &directory);
    give(client, LAN_MESSAGE, 0, buffer_span(&bytes));
    buffer_free(&bytes);
    require(client->live.match.peers.count == 2 && session_match(&client->session));
    return client;
}

static void make_call(playlog_client *client, playlog_gamer ivo, struct span bytes)
{
    uint8_t pick = bytes.size > 0 ? (uint8_t)bytes.data[0] : 0;
    uint32_t value = pick >> 3;
    playlog_match_options options = {sizeof options, .max_gamers = value};
    playlog_gamer second = 0;
    if (pick % 8 == 0) playlog_start_game(client);
    if (pick % 8 == 1) playlog_end_game(client);
    if (pick % 8 == 2) playlog_eject(client, value);
    if (pick % 8 == 3) playlog_change_match(client, &options);
    if (pick % 8 == 4) playlog_set_ready(client, ivo, value & 1);
    if (pick % 8 == 5) playlog_send(client, ivo, 0, value % 3, bytes.data, bytes.size);
    if (pick % 8 < 6 || playlog_sign_in(client, 1, "Una", &second) != PLAYLOG_OK) return;
    if (pick % 8 == 6) playlog_add_to_match(client, second);
    if (pick % 8 == 7) playlog_sign_out(client, second);
}

static void run_frame(playlog_client *client, playlog_gamer ivo)
{
    playlog_update(client);
    playlog_match *match = NULL;
    require(playlog_get_match(client, &match) == PLAYLOG_OK);
    uint32_t hosts = 0;
    for (uint32_t i = 0; i < match->count; i++)
        hosts += match->members[i]->is_host;
    require(hosts == 1 &&
            (match->state == PLAYLOG_MATCH_ENDED || match->count <= match->options->max_gamers));
    playlog_free(match);
    playlog_packet packet;
    while (playlog_receive(client, ivo, &packet) == PLAYLOG_OK && packet.sender)
        require(session_member(&client->session, packet.sender) != NULL);
}

/* Whatever comes, the match has one host, the log grows slowly, and the session replays. */
static void run_lan(struct span input)
{
    static const enum lan_event_kind kinds[] = {LAN_MESSAGE, LAN_DATAGRAM, LAN_LEFT, LAN_SILENT};
    playlog_gamer ivo = 0;
    playlog_client *client = join(&ivo);
    uint64_t events_before = client->session.sequence;
    uint64_t changes = CHANGES_AT_ONCE_MAX;
    int64_t started_ns = clock_steady_ns();
    for (struct reader steps = reader_of(input); steps.left > 0;) {
        uint32_t byte = (uint32_t)get_fixed(&steps, 1);
        struct span bytes = get_span(&steps);
        enum lan_step step = (byte >> 2) % STEP_KINDS;
        if (step < COUNT_OF(kinds)) give(client, kinds[step], byte & 3, bytes);
        if (step == STEP_FRAME) run_frame(client, ivo);
        if (step == STEP_CALL) make_call(client, ivo, bytes);
        changes += step == STEP_CALL;
    }
    run_frame(client, ivo);
    changes += (uint64_t)((clock_steady_ns() - started_ns) * 10 / SECOND_NS);
    require(client->session.sequence - events_before <= changes * EVENTS_A_CHANGE_MAX);
    require(replays_identically(client));
    playlog_close(client);
}

static void put_step(struct buffer *out, enum lan_step step, uint32_t machine, struct span bytes)
{
    put_byte(out, (uint8_t)(step << 2 | machine));
    put_span(out, bytes);
}

/* It follows the host, takes over once both others are gone, and admits a newcomer. */
static void put_migration(struct buffer *out)
{
    struct lan_directory directory = sample_directory();
    struct buffer message = {0};
    directory.listing.is_playing = true;
    directory.revision++;
    put_directory_message(&message, &directory);
    put_step(out, STEP_MESSAGE, 0, buffer_span(&message));
    put_step(out, STEP_DATAGRAM, 0, (struct span){"\0\0\3\2\3\4\5\0\0\xffhi", 12});
    put_step(out, STEP_CALL, 0, span_of("\6"));
    put_step(out, STEP_FRAME, 0, span_of(""));
    put_step(out, STEP_MESSAGE, 0, span_of("\2\100"));
    put_step(out, STEP_SILENT, 0, span_of(""));
    put_step(out, STEP_LEFT, 1, span_of(""));

    buffer_rewind(&message, 0);
    put_varint(&message, DIRECTORY_JOIN);
    put_lan_party(&message, &(struct lan_party){{MATCH_ID}, 2, {{0, {"Olga"}}, {3, {"a.b"}}}});
    put_step(out, STEP_MESSAGE, 3, buffer_span(&message));
    put_step(out, STEP_CALL, 0, span_of("\1"));
    put_step(out, STEP_FRAME, 0, span_of(""));
    put_step(out, STEP_CALL, 0, span_of("\42"));
    buffer_free(&message);
}

const struct fuzz_target lan_target = {"lan", run_lan, put_migration};
