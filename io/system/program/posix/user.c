#include "io/system/program/user.h"

#include <pwd.h>
#include <stddef.h>
#include <unistd.h>

const char *user_login_name(void)
{
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : NULL;
}
