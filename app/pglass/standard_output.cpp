#include "app/pglass/standard_output.h"

#include <cerrno>
#include <csignal>
#include <cstdio>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#endif

namespace pg {

void StandardOutput::prepare() {
#ifdef Q_OS_WIN
    _setmode(_fileno(stdout), _O_BINARY);
    static const UINT usersCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(usersCodePage); });
#else
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

Status StandardOutput::write(std::string_view bytes) {
    return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? Status()
                                                                                               : failure();
}

Status StandardOutput::flush() {
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? Status() : failure();
}

Error StandardOutput::failure() {
    const int reason = errno;
#ifdef Q_OS_WIN
    m_hasLostItsReader = reason == EPIPE || _doserrno == ERROR_NO_DATA;
#else
    m_hasLostItsReader = reason == EPIPE;
#endif
    return {Error::Kind::Io,
            QObject::tr("Cannot write to standard output: %1.")
                .arg(std::generic_category().message(reason).c_str()),
            {}};
}

} // namespace pg
