// Starts a folder's server or a game's on loopback, and sends it requests. The first byte says which server. Each later
// line is the body of a request of the page. All that follows an empty line is sent as it is, as HTTP.
#include <httplib.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <future>
#include <regex>

#include "import/tables/csv.hpp"
#include "stance/debug.hpp"
#include "studio/request.hpp"
#include "studio/server/folder_server.hpp"

namespace {

namespace fs = std::filesystem;
using stance::detail::require;

const char* const host = "127.0.0.1";

// The world's folder lies beside the page's, and nothing else may appear there.
struct Files {
  Files() {
    fs::create_directories(world);
    fs::create_directories(page);
    std::ofstream{world / "guard.csv"}
        << "variable,start\nx,0\ny,0\n\nstate,on,do,to\nA,Go,x += 1,B\nB,after 2 ticks,,back\n";
    std::ofstream{page / "index.html"} << "<p>The page</p>";
    setenv("STANCE_STUDIO", page.c_str(), 1);
  }
  ~Files() {
    require(std::distance(fs::directory_iterator{top}, {}) == 2 && std::distance(fs::directory_iterator{page}, {}) == 1,
            "no request may write outside the world's folder");
    fs::remove_all(top);
  }

  fs::path top = fs::temp_directory_path() / ("stance-fuzz-" + std::to_string(getpid()));
  fs::path world = top / "world";
  fs::path page = top / "page";
};

void send_as_it_is(int port, const std::string& bytes) {
  const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  require(connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "the server must listen");
  send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  // The server drops a client that has stopped writing, so it gets a moment to answer first.
  const timeval moment{0, 2000};
  setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &moment, sizeof moment);
  std::array<char, 4096> answer{};
  while (recv(socket, answer.data(), answer.size(), 0) > 0) continue;
  close(socket);
}

void send_requests(const std::string& address, std::string_view text) {
  const std::size_t colon = address.rfind(':');
  const int port = std::stoi(address.substr(colon + 1));
  const std::string prefix = address.substr(address.find('/', colon));
  httplib::Client client{host, port};
  client.set_keep_alive(true);
  client.set_tcp_nodelay(true);
  client.set_read_timeout(60);
  const auto ask = [&](std::string_view body) {
    const httplib::Result result = client.Post(prefix + "api", std::string{body}, "application/json");
    require(result && result->status == 200 && stance::studio::json::accept(result->body), "an answer must be JSON");
  };
  for (std::string_view line = stance::detail::take_line(text); !line.empty(); line = stance::detail::take_line(text))
    ask(line);
  if (text.empty()) return;
  static const std::regex token_mark{"/TOKEN/"};
  static const std::regex port_mark{"PORT"};
  const std::string with_token = std::regex_replace(std::string{text}, token_mark, prefix);
  send_as_it_is(port, std::regex_replace(with_token, port_mark, std::to_string(port)));
  ask(R"({"method":"files"})");
}

void try_folder(const Files& files, std::string_view text) {
  send_requests(stance::studio::serve_folder(files.world, {}, host, 0).value()->address(), text);
}

void try_game(const Files& files, std::string_view text) {
  stance::World world;
  world.load(stance::load(files.world).value()).value();
  stance::DebugServer server = stance::DebugServer::start({.sheets = files.world, .host = host}).value();
  const std::future<void> sent = std::async(std::launch::async, send_requests, server.address(), text);
  while (sent.wait_for(std::chrono::microseconds{200}) != std::future_status::ready) {
    if (server.poll(world)) world.step();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  const Files files;
  (bytes[0] % 2 == 0 ? try_folder : try_game)(files, {reinterpret_cast<const char*>(bytes) + 1, size - 1});
  return 0;
}
