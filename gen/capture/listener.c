#include "capture/listener.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    LONGEST_ADDRESS = sizeof((struct sockaddr_un){0}).sun_path - 1
};

static bool is_path(const char *address)
{
    return strchr(address, '/');
}

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

/* A socket file that a killed recorder left behind. */
static bool is_stale(const struct sockaddr_un *place)
{
    struct stat status;
    if (lstat(place->sun_path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return false;
    int probe = new_socket();
    bool is_refused =
        connect(probe, (const struct sockaddr *)place, sizeof *place) != 0 && errno == ECONNREFUSED;
    close(probe);
    return is_refused;
}

/* Arm NN passes the size of the whole struct, which makes the padding a part of the name. */
static bool bind_to(int descriptor, const char *address)
{
    struct sockaddr_un place = {.sun_family = AF_UNIX};
    memcpy(place.sun_path + !is_path(address), address, strlen(address));
    if (is_path(address) && is_stale(&place))
        unlink(address);
    return bind(descriptor, (const struct sockaddr *)&place, sizeof place) == 0;
}

TsListener *ts_listener_open(const char *address, TsDiagnostics *diagnostics)
{
    if (!*address || strlen(address) > LONGEST_ADDRESS) {
        ts_failure(diagnostics, "an address takes 1 to %d bytes, and '%s' has %zu", LONGEST_ADDRESS,
                   address, strlen(address));
        return NULL;
    }
    int descriptor = new_socket();
    if (descriptor < 0 || !bind_to(descriptor, address) || listen(descriptor, SOMAXCONN) != 0) {
        ts_failure(diagnostics, "cannot listen on '%s': %s", address,
                   errno != EADDRINUSE ? g_strerror(errno)
                   : is_path(address)  ? "a server or a file is there; choose another --address"
                                      : "another server is there; stop it, or choose an --address");
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    g_autofree char *absolute = is_path(address) ? realpath(address, NULL) : NULL;
    TsListener *listener = g_new(TsListener, 1);
    listener->descriptor = descriptor;
    listener->address =
        g_strdup(absolute && strlen(absolute) <= LONGEST_ADDRESS ? absolute : address);
    return listener;
}

void ts_listener_close(TsListener *listener)
{
    if (!listener)
        return;
    if (is_path(listener->address))
        unlink(listener->address);
    close(listener->descriptor);
    g_free(listener->address);
    g_free(listener);
}

int ts_listener_accept(const TsListener *listener, bool allows_any_user, TsDiagnostics *diagnostics)
{
    int connection = -1;
    while ((connection = accept4(listener->descriptor, NULL, NULL, SOCK_CLOEXEC)) >= 0) {
        struct ucred peer = {.uid = (uid_t)-1};
        getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
        if (allows_any_user || peer.uid == 0 || peer.uid == geteuid())
            break;
        ts_warning(diagnostics, TS_NOWHERE,
                   "refused process %d of user %u; --any-user accepts other users", peer.pid,
                   peer.uid);
        close(connection);
    }
    return connection;
}
