/* Tells who runs a program. */
#ifndef IO_SYSTEM_PROGRAM_USER_H
#define IO_SYSTEM_PROGRAM_USER_H

/* Returns the user's login name, or NULL. Only one thread may call this. */
const char *user_login_name(void);

#endif
