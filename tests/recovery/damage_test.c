#include "io/log/frame.h"
#include "tests/recovery/specimen.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <unistd.h>

SANDBOXED_SUITE(damage);

static playlog_error error;

struct sweep {
    struct buffer sound;
    size_t page_size;
    uint64_t position;
    struct digest hash;
    uint32_t opened;
    uint32_t refused;
};

static playlog_result open_game(uint32_t flags, playlog_client **client)
{
    playlog_options options = {
        .size = sizeof options, .store_directory = "store", .title_directory = ".", .flags = flags};
    return playlog_open(&options, client, &error);
}

static struct sweep start_sweep(void)
{
    struct sweep sweep = {.sound = read_data("store"),
                          .page_size = describe_data("store").page_size};
    playlog_client *client = open_store("store");
    sweep.position = client->session.stored.position;
    assert_done(state_hash(&client->session.stored, &sweep.hash, &error));
    assert_ok(playlog_close(client));
    return sweep;
}

static void assert_data_is(struct span expected, const char *trial)
{
    struct buffer now = read_data("store");
    cr_assert(span_equal(buffer_span(&now), expected), "%s: the file was changed", trial);
    buffer_free(&now);
}

/* A store that opens must also take a write, and be no worse for it. */
static void try_opening(struct sweep *sweep, struct span content, uint32_t flags, const char *trial)
{
    playlog_client *client = NULL;
    write_data("store", content);
    playlog_result result = open_game(flags, &client);
    if (result != PLAYLOG_OK) {
        cr_assert_eq(result, PLAYLOG_DAMAGED, "%s: %s", trial, error.message);
        assert_data_is(content, trial);
        sweep->refused++;
        return;
    }
    struct digest hash;
    assert_done(state_hash(&client->session.stored, &hash, &error));
    cr_assert(client->session.stored.position == sweep->position &&
                  digest_equal(&hash, &sweep->hash),
              "%s: wrong data", trial);
    cr_assert_eq(playlog_close(client), PLAYLOG_OK, "%s", trial);
    cr_assert_gt(head_of("store").position, sweep->position, "%s", trial);
    sweep->opened++;
}

static void sweep_pages(uint32_t round, bool samples)
{
    enum {
        SAMPLE_ONE_IN = 4
    };
    directory_remove_tree("store");
    make_specimen("store", round);
    struct sweep sweep = start_sweep();
    uint64_t seed = round;
    for (size_t page = 0; page < sweep.sound.size / sweep.page_size; page++) {
        for (enum damage damage = 0; damage < DAMAGE_KINDS; damage++) {
            if (samples && random_below(&seed, SAMPLE_ONE_IN) != 0) continue;
            char trial[64];
            (void)snprintf(trial, sizeof trial, "round %u, page %zu, damage %d", round, page,
                           damage);
            struct buffer copy =
                damaged_copy(buffer_span(&sweep.sound), sweep.page_size, page, damage, &seed);
            uint32_t flags = random_below(&seed, 2) ? PLAYLOG_NO_SNAPSHOTS : 0;
            try_opening(&sweep, buffer_span(&copy), flags, trial);
            buffer_free(&copy);
        }
    }
    cr_assert(sweep.opened > 0 && sweep.refused > 0);
    cr_log_info("round %u: %u opened with the right data, %u refused", round, sweep.opened,
                sweep.refused);
    buffer_free(&sweep.sound);
}

Test(damage, a_store_with_any_page_damaged_opens_right_or_is_refused_untouched)
{
    if (damage_rounds() == 0) sweep_pages(0, true);
    for (uint32_t round = 1; round <= damage_rounds(); round++)
        sweep_pages(round, false);
}

static void sweep_meta_bits(struct sweep *sweep, size_t first_bit, size_t bit_count)
{
    for (size_t page = 0; page < LMDB_META_PAGES; page++) {
        for (size_t bit = first_bit; bit < first_bit + bit_count; bit++) {
            uint8_t *byte = (uint8_t *)sweep->sound.data + page * sweep->page_size + bit / 8;
            char trial[64];
            (void)snprintf(trial, sizeof trial, "page %zu, bit %zu", page, bit);
            *byte ^= (uint8_t)(1U << bit % 8);
            try_opening(sweep, buffer_span(&sweep->sound), 0, trial);
            *byte ^= (uint8_t)(1U << bit % 8);
        }
    }
}

Test(damage, no_flipped_bit_in_a_meta_page_selects_an_older_history)
{
    /* Which flips reverse the order of two ids depends on their last two bits. */
    for (size_t last_bits = 0; last_bits < 4; last_bits++) {
        struct log *log = NULL;
        assert_done(log_open("store", LOG_CREATE, &log, &error));
        do
            append_award(log, "Ada", "gold", 0);
        while (describe_data("store").newer.transaction % 4 != last_bits);
        log_close(log);

        struct sweep sweep = start_sweep();
        if (damage_rounds() > 0)
            sweep_meta_bits(&sweep, 0, 8 * sizeof(struct lmdb_meta));
        else
            sweep_meta_bits(&sweep, 8 * offsetof(struct lmdb_meta, transaction), 8);
        cr_log_info("%u opened with the right data, %u refused", sweep.opened, sweep.refused);
        write_data("store", buffer_span(&sweep.sound));
        buffer_free(&sweep.sound);
    }
}

static void note_problem(playlog_client *client, const playlog_notice *notice, void *problem)
{
    (void)client;
    if (notice->kind != PLAYLOG_NOTICE_PROBLEM) return;
    error_format(problem, notice->result, "%s", notice->message);
}

Test(damage, a_game_can_play_on_unsaved_and_is_told)
{
    make_specimen("store", 1);
    struct data_file file = describe_data("store");
    struct buffer content = read_data("store");
    memset(content.data + page_offset(&file, file.newer.records.root), 0, file.page_size);
    write_data("store", buffer_span(&content));

    playlog_client *client = NULL;
    playlog_error problem = {0};
    assert_done(open_game(PLAYLOG_PLAY_ON_UNSAVED, &client));
    cr_assert(!playlog_get_info(client)->is_saving);
    assert_ok(playlog_subscribe(client, note_problem, &problem));
    assert_ok(playlog_award(client, sign_in(client, "Ada"), "gold"));
    playlog_update(client);
    assert_ok(playlog_close(client));

    char place[32];
    (void)snprintf(place, sizeof place, "page %zu ", file.newer.records.root);
    cr_assert_eq(problem.result, PLAYLOG_DAMAGED);
    assert_contains(problem.message, place);
    assert_data_is(buffer_span(&content), "unsaved");
    buffer_free(&content);
}

Test(damage, a_store_of_a_later_format_is_refused_untouched)
{
    play_award("store", "Ada", "gold");
    make_format_newer("store");
    struct buffer content = read_data("store");
    file_remove("store/lock.mdb");

    playlog_client *client = NULL;
    assert_result(open_game(0, &client), PLAYLOG_NEWER_FORMAT);
    assert_data_is(buffer_span(&content), "later format");
    cr_assert_eq(file_status("store/lock.mdb").kind, FILE_MISSING);
    buffer_free(&content);
}

Test(damage, a_missing_data_file_beside_snapshots_is_not_taken_for_a_new_store)
{
    playlog_client *client = NULL;
    make_specimen("store", 1);
    struct log_head head = head_of("store");
    cr_assert_eq(rename("store/data.mdb", "aside"), 0);
    assert_result(open_game(0, &client), PLAYLOG_DAMAGED);
    assert_contains(error.message, "data.mdb is missing");
    cr_assert_eq(file_status("store/data.mdb").kind, FILE_MISSING);

    cr_assert_eq(rename("aside", "store/data.mdb"), 0);
    cr_assert_eq(head_of("store").position, head.position);
}

Test(damage, a_stale_lock_file_is_harmless)
{
    struct buffer old = {0};
    play_award("store", "Ada", "gold");
    playlog_client *client = open_store("store");
    assert_done(file_read("store/data.mdb", SIZE_MAX, &old, &error));
    assert_ok(playlog_close(client));
    const struct span contents[] = {{0}, span_of("junk"), buffer_span(&old)};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        write_file("store/lock.mdb", contents[i]);
        play_stat("store", "Ada", "coins", 1);
    }

    /* A real lock file from before later commits is harmless too. */
    buffer_rewind(&old, 0);
    assert_done(file_read("store/lock.mdb", SIZE_MAX, &old, &error));
    play_stat("store", "Ada", "coins", 1);
    write_file("store/lock.mdb", buffer_span(&old));
    cr_assert_str_eq(visible_state("store"), "award Ada gold\nstat Ada coins 4\n");
    buffer_free(&old);
}

static int write_and_pack(int writer)
{
    uint64_t seed = (uint64_t)writer;
    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    for (uint32_t i = 0; i < 400 * (1 + damage_rounds()); i++) {
        append_award(log, "Ada", "gold", random_below(&seed, 4) ? 0 : random_below(&seed, 20000));
        assert_done(log_pack(log, false, &error));
    }
    log_close(log);
    return 0;
}

Test(damage, busy_writers_never_look_like_damage)
{
    play_award("store", "Ada", "gold");
    pid_t writers[] = {spawn_function(write_and_pack, 0), spawn_function(write_and_pack, 1)};
    uint32_t openings = 0;
    uint64_t position = 0;
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        for (; !process_has_ended(writers[i]); openings++) {
            uint64_t now = head_of("store").position;
            cr_assert_geq(now, position);
            position = now;
        }
        cr_assert_eq(wait_for_process(writers[i]), 0);
    }
    cr_log_info("%u openings", openings);
    cr_assert_str_eq(visible_state("store"), "award Ada gold\n");
}
