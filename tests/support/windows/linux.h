/* Programs of Linux's, such as the server, beside a test that runs under Wine. */
#ifndef TESTS_SUPPORT_WINDOWS_LINUX_H
#define TESTS_SUPPORT_WINDOWS_LINUX_H

#include <stdbool.h>
#include <winsock2.h>

/*
 * It has the test's directory and PLAYLOG_ variables. Of its three standard streams, those that are
 * no files are left empty. It is killed if the test ends first.
 */
SOCKET linux_start(const char *path, const char *const *words, const HANDLE streams[3]);

void linux_signal(SOCKET program, int signal);
bool linux_has_ended(SOCKET program);

/* As wait_for_process. It closes the socket. */
int linux_wait(SOCKET program);

#endif
