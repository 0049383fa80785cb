/* In place of a fork, the suites' program is run again and told which function to call. */
#ifndef TESTS_SUPPORT_WINDOWS_RERUN_H
#define TESTS_SUPPORT_WINDOWS_RERUN_H

/* The program, the function and its argument. */
enum {
    RERUN_WORD_COUNT = 3
};

/* Calls what spawn_function has put in main's arguments. */
int rerun_function(char **words);

#endif
