/* The manual's programs, run as a reader would run them. */
#include "tests/engine/game.h"

#include <stdlib.h>

SANDBOXED_SUITE(examples);

/* Free it. */
static char *output_of(const char *command)
{
    playlog_error error;
    struct path redirected;
    assert_ok(path_format(&redirected, &error, "%s >output", command));
    int status = system(redirected.text); /* NOLINT(cert-env33-c): the command is a constant */
    char *output = read_text("output");
    cr_assert_eq(status, 0, "%s", output);
    return output;
}

Test(examples, first_achievement_saves_its_award)
{
    char *output = output_of("'" FIRST_ACHIEVEMENT "'");
    assert_text(output, "Achievement unlocked\n");
    free(output);

    struct game game = {0};
    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("harbour-lights"));
    assert_text(game_earned(&game, game_sign_in(&game, "Pell")), "first-light;");
    assert_ok(playlog_close(game.client));
}

Test(examples, the_readme_shows_first_achievement_verbatim)
{
    char *readme = read_text(SOURCE_ROOT "/README.md");
    char *program = read_text(SOURCE_ROOT "/docs/examples/first_achievement.c");
    cr_expect(strstr(readme, program));
    free(readme);
    free(program);
}

Test(examples, best_lap_unlocks_once_and_keeps_the_best_times)
{
    static const char command[] = "'" BEST_LAP "' '" SOURCE_ROOT "/docs/examples/best_lap'";
    static const char board[] = "Best lap\n1. Ivo 1:23.120 (Tern)\n2. Pell 1:24.020 (Heron)\n";
    char *output = output_of(command);
    assert_contains(output, "Pell unlocked first-lap\n");
    assert_contains(output, "Ivo unlocked ten-kilometres\n");
    assert_contains(output, "Ivo set a personal best: 83120 ms\n");
    assert_contains(output, board);
    cr_expect(!strstr(output, "Failed") && !strstr(output, "Problem"), "%s", output);
    free(output);

    output = output_of(command);
    assert_text(output, board);
    free(output);
}
