#include "flags/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace rekindle {

void guard_standard_streams() {
    // The next file to be opened would take a closed stream's number. This one cannot be written.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
    std::signal(SIGPIPE, SIG_IGN);  // Ctrl-C also ends the `tee` that stderr may go to
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace rekindle
