#include "cli/platform.hpp"

#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>

#include <array>

#include "store/config.hpp"
#else
#include <malloc.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

namespace cwo::cli {

#ifdef _WIN32

std::vector<std::string> prepare_process(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) arguments.push_back(store::to_utf8(store::Path(wide[index])));
    LocalFree(static_cast<void*>(wide));
    return arguments;
}

void return_freed_memory() {}

Written write_whole(Stream stream, std::string_view text) {
    HANDLE out = GetStdHandle(stream == Stream::results ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    const auto size = static_cast<int>(text.size());
    DWORD mode = 0;
    DWORD written = 0;
    if (GetConsoleMode(out, &mode) == 0) {
        if (WriteFile(out, text.data(), static_cast<DWORD>(size), &written, nullptr) != 0) return Written::whole;
        return GetFileType(out) == FILE_TYPE_DISK ? Written::failed : Written::reader_gone;
    }
    std::wstring wide(text.size(), L'\0');
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
    return WriteConsoleW(out, wide.data(), static_cast<DWORD>(length), &written, nullptr) != 0 ? Written::whole
                                                                                               : Written::reader_gone;
}

std::optional<TerminalSize> terminal_size() {
    HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleMode(out, &mode) == 0 || SetConsoleMode(out, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
        GetConsoleScreenBufferInfo(out, &screen) == 0)
        return std::nullopt;
    return TerminalSize{static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1),
                        static_cast<std::size_t>(screen.srWindow.Bottom - screen.srWindow.Top + 1)};
}

void on_suspension(std::string_view /*before*/, std::string_view /*after*/) {}

std::string config_beside_program() {
    const store::Path config = store::default_data_folder().parent_path() / "server.toml";
    try {
        // The zip has only the example, so that unpacking a newer one leaves the host's own settings alone.
        const auto example = store::read_file(config.parent_path() / "server.example.toml", store::max_config_bytes);
        if (example && !std::filesystem::exists(config)) store::create_private_file(config, *example);
    } catch (const store::FileError&) {
        // The example sets nothing, so a folder that cannot be written costs only the copy.
    }
    return std::filesystem::exists(config) ? store::to_utf8(config) : "";
}

bool owns_its_console() {
    std::array<DWORD, 2> processes{};
    return GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

#else

std::vector<std::string> prepare_process(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    return {argv + 1, argv + argc};
}

void return_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

Written write_whole(Stream stream, std::string_view text) {
    pollfd out{stream == Stream::results ? STDOUT_FILENO : STDERR_FILENO, POLLOUT, 0};
    while (!text.empty()) {
        const auto written = write(out.fd, text.data(), text.size());
        if (written >= 0)
            text.remove_prefix(static_cast<std::size_t>(written));
        else if (errno == EAGAIN)
            poll(&out, 1, -1);
        else if (errno != EINTR)
            return errno == EPIPE ? Written::reader_gone : Written::failed;
    }
    return Written::whole;
}

std::optional<TerminalSize> terminal_size() {
    const char* kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing here sets the environment.
    winsize size{};
    if ((kind != nullptr && std::string_view(kind) == "dumb") || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return std::nullopt;
    return size.ws_col > 0 && size.ws_row > 0 ? TerminalSize{size.ws_col, size.ws_row} : TerminalSize{120, 30};
}

void on_suspension(std::string_view before, std::string_view after) {
    static std::string_view to_leave;
    static std::string_view to_return;
    std::signal(SIGTSTP, SIG_DFL);
    if (before.empty()) return;
    to_leave = before;
    to_return = after;
    std::signal(SIGTSTP, [](int /*signal*/) {
        write_whole(Stream::results, to_leave);
        std::raise(SIGSTOP);
        write_whole(Stream::results, to_return);
    });
}

std::string config_beside_program() { return {}; }

bool owns_its_console() { return false; }

#endif

}  // namespace cwo::cli
