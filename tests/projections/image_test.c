#include "projections/image.h"
#include "tests/support/random_event.h"
#include "tests/support/sandbox.h"

static struct state state_with_gamers(void)
{
    static const char *const gamertags[] = {"Ada", "Bo", "Stub Gamer (1)"};
    struct state state = {0};
    for (size_t i = 0; i < COUNT_OF(gamertags); i++)
        cr_assert(names_add(&state.gamers, span_of(gamertags[i])));
    return state;
}

static void fold_random_facts(struct state *state, uint64_t seed, uint32_t count)
{
    static const enum event_type facts[] = {
        EVENT_award,           EVENT_rule_award, EVENT_imported_award, EVENT_rating,
        EVENT_imported_rating, EVENT_stat,       EVENT_roster_entry,   EVENT_award_revocation};
    for (uint32_t i = 0; i < count; i++) {
        struct event event = random_event(&seed, facts[random_below(&seed, COUNT_OF(facts))]);
        event_set_gamer(&event, 1 + random_below(&seed, names_count(&state->gamers)));
        if (event.type == EVENT_rating) event.rating.mode %= 2;
        struct outcome outcome;
        assert_ok(
            state_fold(state, &event, (struct origin){.position = state->position + 1}, &outcome));
    }
}

Test(image, a_restored_state_goes_on_exactly_as_the_original)
{
    struct state original = state_with_gamers();
    struct state restored = {0};
    struct buffer images[3] = {0};
    fold_random_facts(&original, 1, 500);
    cr_assert(image_encode(&original, &images[0]));
    assert_ok(image_decode(buffer_span(&images[0]), &restored));
    restored.position = original.position;

    fold_random_facts(&original, 2, 500);
    fold_random_facts(&restored, 2, 500);
    cr_assert(image_encode(&original, &images[1]) && image_encode(&restored, &images[2]));
    cr_assert(span_equal(buffer_span(&images[1]), buffer_span(&images[2])));
    cr_assert(!span_equal(buffer_span(&images[0]), buffer_span(&images[1])));

    for (size_t i = 0; i < COUNT_OF(images); i++)
        buffer_free(&images[i]);
    state_free(&original);
    state_free(&restored);
}

Test(image, one_that_is_cut_short_is_refused)
{
    struct state state = state_with_gamers();
    struct buffer image = {0};
    fold_random_facts(&state, 3, 40);
    cr_assert(image_encode(&state, &image));
    state_free(&state);
    for (size_t size = 0; size < image.size; size++)
        assert_result(image_decode((struct span){image.data, size}, &state), PLAYLOG_DAMAGED);
    buffer_free(&image);
}

Test(fold, a_fact_about_an_unknown_gamer_is_damage_and_changes_nothing)
{
    struct state state = state_with_gamers();
    struct event event = {.type = EVENT_award, .award = {.gamer = 4, .key = span_of("key")}};
    struct outcome outcome;
    assert_result(state_fold(&state, &event, (struct origin){0}, &outcome), PLAYLOG_DAMAGED);
    cr_assert(state.position == 0 && state.awards.all.count == 0);
    state_free(&state);
}
