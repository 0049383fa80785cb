/*
 * A version refuses what a later one wrote by name. Release one does that when a head frame, or a
 * bundle's first, has a higher format than its own, so this version must mark those.
 */
#include "io/compress.h"
#include "io/log/append.h"
#include "io/log/disk/salvage_scan.h"
#include "io/log/transaction.h"
#include "tests/compatibility/fixtures.h"
#include "tests/recovery/specimen.h"

#include <stdlib.h>

FIXTURE_SUITE(formats);

enum {
    VERSION_OFFSET = 4, /* It is the same in a frame and in a tape's block. */
};

static playlog_error error;

static uint64_t version_at(const char *start)
{
    return load_fixed(start + VERSION_OFFSET, 2);
}

static uint64_t format_of_store(const char *store)
{
    struct salvage_scan scan;
    uint64_t format = 0;
    assert_done(salvage_scan_read(store, &scan, &error));
    for (uint32_t i = 0; i < scan.frames.count; i++) {
        const struct frame *frame = &scan.frames.items[i];
        struct reader body = reader_of(frame->body);
        if (frame->kind == FRAME_HEAD && get_varint(&body) == scan.head.transaction)
            format = version_at(frame->body.data - FRAME_HEADER_SIZE);
    }
    salvage_scan_free(&scan);
    return format;
}

Test(formats, new_stores_copies_bundles_and_tapes_are_in_format_2)
{
    playlog_client *client = open_store("new");
    assert_ok(playlog_save_bundle(client, "new.playlog", 0));
    char *tape = read_text(text("new/tapes/%s.tape", client->session_text.text));
    cr_expect_eq(version_at(tape), 2);
    free(tape);
    assert_ok(playlog_close(client));
    cr_expect_eq(format_of_store("new"), 2);

    fixture_unpack("game");
    tool_output("backup", "-o", "backup", "--store", "game");
    cr_expect_eq(format_of_store("backup"), 2);
    tool_output("bundle", "-o", "old.playlog", "--store", "game");
    static const char *const bundles[] = {"new.playlog", "old.playlog"};
    for (size_t i = 0; i < COUNT_OF(bundles); i++) {
        struct buffer file = {0};
        struct buffer content = {0};
        assert_done(file_read(bundles[i], SIZE_MAX, &file, &error));
        assert_ok(put_decompressed(&content, buffer_span(&file), INT32_MAX));
        struct reader frames = reader_of(buffer_span(&content));
        cr_expect_eq(version_at(get_span(&frames).data), 2);
        buffer_free(&file);
        buffer_free(&content);
    }
}

Test(formats, an_old_store_stays_in_format_1_until_the_first_write_of_any_kind)
{
    const char *const *writes[] = {WORDS("award", "Ada", "second", "--store", "game"),
                                   WORDS("compact", "--store", "game"),
                                   WORDS("forget", "Gus", "--yes", "--store", "game")};
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        directory_remove_tree("game");
        fixture_unpack("game");
        tool_output("verify", "--store", "game");
        tool_output("replay", "--store", "game");
        cr_expect_eq(format_of_store("game"), 1);
        run_tool_for_output(writes[i]);
        cr_expect_eq(format_of_store("game"), 2, "after %s", writes[i][0]);
    }
}

Test(formats, every_command_refuses_a_later_format_by_name_and_leaves_it_untouched)
{
    const char *const *commands[] = {
        WORDS("verify", "--store", "later"),
        WORDS("state", "--store", "later"),
        WORDS("award", "Ada", "first", "--store", "later"),
        WORDS("compact", "--store", "later"),
        WORDS("forget", "Ada", "--yes", "--store", "later"),
        WORDS("backup", "-o", "copy", "--store", "later"),
        WORDS("salvage", "-o", "copy", "--store", "later"),
        WORDS("merge", "later", "--store", "ours"),
    };
    play_award("ours", "Ada", "first");
    play_award("later", "Ada", "first");
    make_format_newer("later");
    struct buffer before = read_data("later");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(run_tool_for_error(1, commands[i]), "written by a later version");
    struct buffer after = read_data("later");
    cr_expect(span_equal(buffer_span(&before), buffer_span(&after)));
    buffer_free(&before);
    buffer_free(&after);
}

/* Does to the head what a later version's first commit would, in a transaction. */
static void take_over(const char *store)
{
    struct transaction transaction = {.error = &error};
    struct record head;
    struct buffer frame = {0};
    assert_done(log_open(store, LOG_EXISTING, &transaction.log, &error));
    const struct backend *backend = transaction.log->backend;
    assert_done(backend->begin(&transaction, true));
    assert_done(record_seek(&transaction, RECORD_HEAD, 0, &head));
    put_bytes(&frame, head.value.data, head.value.size - DIGEST_SIZE);
    store_fixed(frame.data + VERSION_OFFSET, FORMAT_VERSION + 1, 2);
    frame_end(&frame);
    head.value = buffer_span(&frame);
    assert_done(record_delete(&transaction));
    assert_done(backend->put(&transaction, head, true));
    assert_done(backend->commit(&transaction));
    backend->end(&transaction);
    log_close(transaction.log);
    buffer_free(&frame);
}

Test(formats, a_game_stops_writing_when_a_later_version_takes_its_store_over)
{
    playlog_client *client = open_store("store");
    playlog_gamer gamer = sign_in(client, "Ada");
    assert_ok(playlog_flush(client));
    take_over("store");
    struct buffer before = read_data("store");
    assert_result(playlog_award(client, gamer, "first"), PLAYLOG_NEWER_FORMAT);
    (void)playlog_close(client);
    struct buffer after = read_data("store");
    cr_expect(span_equal(buffer_span(&before), buffer_span(&after)));
    buffer_free(&before);
    buffer_free(&after);
}

Test(formats, an_unknown_tag_in_this_format_is_damage)
{
    static const char unknown[] = "\0\xff\x1f\0\0\0\0\0\0\0\0";
    struct log *log = NULL;
    struct commit commit = {.count = 1, .events = {unknown, sizeof unknown}};
    assert_done(log_open("store", LOG_CREATE, &log, &error));
    assert_done(log_copy(log, &commit, 1, &error));
    log_close(log);
    assert_contains(tool_error(1, "state", "--store", "store"),
                    "is damaged, and was left as it is: the event at position 1 cannot be read");
}
