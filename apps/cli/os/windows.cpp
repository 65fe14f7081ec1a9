// Implements os.hpp for Windows. windows.manifest makes UTF-8 the encoding of the arguments and of narrow file names.
#include <windows.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <random>
#include <thread>
#include <utility>

#include "os/os.hpp"

namespace stance::cli::os {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
// Windows counts processor time in units of 100 ns.
using ProcessorTime = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

// A child process gets this argument, and then the number of the handle for its reply. Its request is its input.
constexpr std::string_view child_flag = "--internal-child-process";
constexpr DWORD chunk_size = 4096;

HANDLE reply_handle = nullptr;
std::atomic<ProcessorTime> processor_deadline;
std::atomic<ULONGLONG> caught_at_ms = 0;  // It is 0 until a request to stop is caught.

std::error_code last_error() {
  const DWORD error = GetLastError();
  if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED)
    return std::make_error_code(std::errc::broken_pipe);
  return {static_cast<int>(error), std::system_category()};
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::input    ? STD_INPUT_HANDLE
                      : stream == Stream::output ? STD_OUTPUT_HANDLE
                                                 : STD_ERROR_HANDLE);
}

std::optional<DWORD> console_mode(HANDLE handle) {
  DWORD mode = 0;
  if (!GetConsoleMode(handle, &mode)) return std::nullopt;
  return mode;
}

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  const int size = static_cast<int>(wide.size());
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr)));
  return text;
}

std::error_code write_bytes(HANDLE file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 20U));
    if (!WriteFile(file, bytes.data(), size, &count, nullptr)) return last_error();
  }
  return {};
}

// A console has a code page of its own, which it shares with the shell. UTF-16 works with any code page.
std::error_code write_console(HANDLE console, std::wstring_view text) {
  for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
    auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), chunk_size));
    if (size < text.size() && IS_HIGH_SURROGATE(text[size - 1])) ++size;
    if (!WriteConsoleW(console, text.data(), size, &count, nullptr)) return last_error();
  }
  return {};
}

// Returns nothing at the end of the file.
std::optional<std::string> read_bytes(HANDLE file) {
  std::array<char, chunk_size> chunk{};
  DWORD count = 0;
  if (!ReadFile(file, chunk.data(), chunk_size, &count, nullptr) || count == 0) return std::nullopt;
  return std::string{chunk.data(), count};
}

std::string read_to_end(HANDLE file) {
  std::string all;
  while (const std::optional<std::string> bytes = read_bytes(file)) all += *bytes;
  return all;
}

// Returns "" if Ctrl-C ends the wait, and nothing if the line starts with Ctrl-Z, which ends the input.
std::optional<std::string> read_console(HANDLE console) {
  std::array<wchar_t, chunk_size + 1> line{};
  DWORD count = 0;
  if (!ReadConsoleW(console, line.data(), chunk_size, &count, nullptr) && GetLastError() != ERROR_OPERATION_ABORTED)
    return std::nullopt;
  if (count == 0) return "";
  if (line[0] == L'\x1A') return std::nullopt;
  DWORD more = 0;
  if (IS_HIGH_SURROGATE(line[count - 1])) ReadConsoleW(console, &line[count], 1, &more, nullptr);
  return to_utf8({line.data(), count + more});
}

DWORD WINAPI read_input_into(void* bytes) {
  HANDLE input = handle_of(Stream::input);
  *static_cast<std::optional<std::string>*>(bytes) = console_mode(input) ? read_console(input) : read_bytes(input);
  return 0;
}

// Windows calls this on a thread of its own. If it returns FALSE, Windows ends the process.
BOOL WINAPI on_console_event(DWORD event) {
  const ULONGLONG now_ms = GetTickCount64();
  ULONGLONG first_ms = 0;
  const bool is_first = caught_at_ms.compare_exchange_strong(first_ms, now_ms);
  // When the console is closed, the process ends as soon as this function returns, or else after a few seconds.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return is_first || now_ms < first_ms + 1000;
}

ProcessorTime processor_time() {
  FILETIME created{}, ended{}, kernel{}, user{};
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  const auto length = [](FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
  return ProcessorTime{length(kernel) + length(user)};
}

[[noreturn]] void run_as_child(const char* reply, ChildMain child_main) noexcept {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // A crash must not open a dialog.
  reply_handle = ULongToHandle(std::strtoul(reply, nullptr, 10));
  std::_Exit(child_main(read_to_end(handle_of(Stream::input))));
}

void check_start(bool succeeded) {
  if (!succeeded) throw std::system_error{last_error(), "cannot start a child process"};
}

// Returns the exit status.
int wait_for(const Handle& child) {
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(child.get(), &status);
  return static_cast<int>(status);
}

struct Pipe {
  Handle reader{nullptr, &CloseHandle};
  Handle writer{nullptr, &CloseHandle};

  Pipe() {
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    check_start(CreatePipe(&read_end, &write_end, nullptr, 0));
    reader.reset(read_end);
    writer.reset(write_end);
  }
};

// Starts this program again. The two handles are closed here, so that each pipe ends when the child does.
Handle start_child(Handle request, Handle reply) {
  const Handle nowhere{CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr),
                       &CloseHandle};
  for (HANDLE handle : {request.get(), reply.get(), nowhere.get()})
    check_start(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  std::wstring program(32768, L'\0');  // No path is longer.
  check_start(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())) != 0);
  std::wstring command = L"stance " + to_utf16(child_flag) + L" " + std::to_wstring(HandleToULong(reply.get()));
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = request.get();
  startup.hStdOutput = startup.hStdError = nowhere.get();
  PROCESS_INFORMATION child{};
  check_start(
      CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child));
  CloseHandle(child.hThread);
  return {child.hProcess, &CloseHandle};
}

}  // namespace

void start(int argc, const char* const* argv, ChildMain child_main) {
  if (argc == 3 && argv[1] == child_flag) run_as_child(argv[2], child_main);
  for (HANDLE handle : {handle_of(Stream::output), handle_of(Stream::errors)}) {
    if (const std::optional<DWORD> mode = console_mode(handle))
      SetConsoleMode(handle, *mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

std::optional<Terminal> terminal(Stream stream) {
  const std::optional<DWORD> mode = console_mode(handle_of(stream));
  if (!mode) return std::nullopt;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen)) return Terminal{.has_escape_codes = false};
  return Terminal{.width = static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1),
                  .has_escape_codes = (*mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0};
}

std::error_code write(Stream stream, std::string_view text) {
  HANDLE handle = handle_of(stream);
  return console_mode(handle) ? write_console(handle, to_utf16(text)) : write_bytes(handle, text);
}

// Windows cannot wait with a timeout for a pipe, or for a whole line of a console. A thread makes each read instead.
// It is not a std::thread, because with MinGW-w64 a program that detaches threads while they end can hang.
std::optional<std::string> read_input(std::chrono::milliseconds timeout) {
  static Handle reader{nullptr, &CloseHandle};
  static auto* const bytes = new std::optional<std::string>;  // It is never freed, since a read may outlast main.
  if (!reader) reader.reset(CreateThread(nullptr, 0, read_input_into, bytes, 0, nullptr));
  if (!reader) throw std::system_error{last_error(), "cannot read the input"};
  if (WaitForSingleObject(reader.get(), static_cast<DWORD>(timeout.count())) != WAIT_OBJECT_0) return "";
  reader.reset();
  return std::move(*bytes);
}

void catch_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }

bool interrupted() { return caught_at_ms != 0; }

void reraise_interrupt() {
  if (interrupted()) ExitProcess(CONTROL_C_EXIT);
}

std::filesystem::path make_temporary_folder() {
  for (std::random_device random;;) {
    std::filesystem::path folder = std::filesystem::temp_directory_path() / ("stance-" + std::to_string(random()));
    if (CreateDirectoryW(folder.c_str(), nullptr)) return folder;
    if (GetLastError() != ERROR_ALREADY_EXISTS) throw std::system_error{last_error(), "cannot make a temporary folder"};
  }
}

std::filesystem::path cache_folder() {
  const wchar_t* const folder = _wgetenv(L"LOCALAPPDATA");
  return folder == nullptr ? std::filesystem::path{} : folder;
}

std::optional<int> run_program(const std::vector<std::string>& words, const std::filesystem::path& output) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const Handle log{CreateFileW(output.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, nullptr),
                   &CloseHandle};
  std::wstring command;
  for (const std::string& word : words) command += (command.empty() ? L"" : L" ") + to_utf16(shell_quoted(word));
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdOutput = startup.hStdError = log.get();
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &started))
    return std::nullopt;
  CloseHandle(started.hThread);
  return wait_for(Handle{started.hProcess, &CloseHandle});
}

void* load_function(const std::filesystem::path& library, const char* name) {
  const HMODULE loaded = LoadLibraryW(library.c_str());
  const FARPROC function = loaded == nullptr ? nullptr : GetProcAddress(loaded, name);
  if (function == nullptr) throw std::system_error{last_error(), "cannot load the compiled charts"};
  return reinterpret_cast<void*>(function);
}

// Double quotes work in both cmd and PowerShell, and no file name holds one. They do not stop the expansion of
// variables, and no form of quoting does that in both shells.
std::string shell_quoted(std::string_view word) {
  if (word.find_first_of(" #&'(),;=@^{}") == std::string_view::npos) return std::string{word};
  // Backslashes before a quote are doubled, or the last one would escape it.
  const std::string_view last_backslashes = word.substr(word.find_last_not_of('\\') + 1);
  return '"' + std::string{word} + std::string{last_backslashes} + '"';
}

ChildResult run_child(std::string_view request) {
  Pipe requests;
  Pipe replies;
  const Handle child = start_child(std::move(requests.reader), std::move(replies.writer));
  // The child reads the whole request before it replies. If it ends sooner, its status reports the failure.
  write_bytes(requests.writer.get(), request);
  requests.writer.reset();
  std::string reply = read_to_end(replies.reader.get());
  return {std::move(reply), wait_for(child)};
}

bool send_reply(std::string_view bytes) { return !write_bytes(reply_handle, bytes); }

void limit_processor_time(std::chrono::seconds limit) {
  processor_deadline = processor_time() + limit;
  static std::once_flag started;
  std::call_once(started, [] {
    std::thread{[] {
      while (processor_time() < processor_deadline.load()) Sleep(50);
      TerminateProcess(GetCurrentProcess(), ChildResult::out_of_time);
    }}.detach();
  });
}

}  // namespace stance::cli::os
