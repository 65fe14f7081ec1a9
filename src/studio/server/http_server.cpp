#include "studio/server/http_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <random>
#include <sstream>
#include <thread>

#include "base/text.hpp"
#include "import/files/kinds.hpp"

namespace stance::studio {
namespace {

constexpr std::size_t most_request_bytes = std::size_t{16} << 20U;

std::string random_token() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

// The time that it takes does not tell how much of the token is right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t index = 0; index < secret.size(); ++index)
    difference |= static_cast<unsigned>(text[index] ^ secret[index]);
  return difference == 0;
}

bool is_wildcard(std::string_view host) { return host == "0.0.0.0" || host == "::"; }
std::string bracketed(const std::string& host) { return host.find(':') == std::string::npos ? host : '[' + host + ']'; }

// httplib would compress a plain body, which takes longer than sending it.
void set_body(httplib::Response& response, std::string text, const char* type) {
  const auto body = std::make_shared<std::string>(std::move(text));
  if (body->empty()) return response.set_content("", type);
  response.set_content_provider(body->size(), type,
                                [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                  return sink.write(body->data() + offset, size);
                                });
}

void refuse_request(httplib::Response& response, int status, const char* sentence) {
  response.status = status;
  response.set_header("Connection", "close");
  set_body(response, sentence, "text/plain; charset=utf-8");
}

}  // namespace

struct HttpServer::Parts {
  HttpOptions options;
  std::string prefix = '/' + random_token() + '/';
  std::string address{};
  std::mutex answering{};
  httplib::Server server{};
  std::thread thread{};

  // A site can make its own name lead here, so only names that the user has chosen are accepted.
  bool is_own_host(const std::string& host) const {
    const std::string port = ':' + std::to_string(options.port);
    const std::string name = host.ends_with(port) ? host.substr(0, host.size() - port.size())
                             : options.port == 80 ? host
                                                  : "";
    const bool is_number =
        !name.empty() && (name.front() == '[' || name.find_first_not_of("0123456789.") == std::string::npos);
    return name == "127.0.0.1" || name == "[::1]" || detail::same_name(name, "localhost") ||
           detail::same_name(name, bracketed(options.host)) || (is_number && is_wildcard(options.host));
  }

  // Returns false if it has refused the request, whose body has not been read yet.
  bool admit(const httplib::Request& request, httplib::Response& response) const {
    const std::string host = request.get_header_value("Host");
    const std::string length = request.get_header_value("Content-Length");
    if (!is_own_host(host) ||
        (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)) {
      refuse_request(response, 403, "This request comes from another site.\n");
    } else if (!starts_with_secret(request.path, prefix)) {
      refuse_request(response, 403, "Open the whole address that the program has printed.\n");
    } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
               request.has_header("Range") ||
               (request.method != "GET" && request.method != "HEAD" && !detail::is_digits(length))) {
      refuse_request(response, 411, "A request must give its length, and be plain and whole.\n");
    } else if (!length.empty() && detail::whole_number(length).value_or(most_request_bytes + 1) > most_request_bytes) {
      refuse_request(response, 413, "This request is too large. The limit is 16 MiB.\n");
    } else {
      return true;
    }
    return false;
  }

  void serve_page(const std::string& name, httplib::Response& response) const {
    static const std::map<std::string, const char*> types{{".html", "text/html; charset=utf-8"},
                                                          {".js", "text/javascript; charset=utf-8"},
                                                          {".css", "text/css; charset=utf-8"},
                                                          {".txt", "text/plain; charset=utf-8"}};
    const auto type = types.find(name.substr(name.find('.')));
    if (name == "server.js") return set_body(response, "const stanceHasServer = true;\n", type->second);
    const std::ifstream file{options.page / name, std::ios::binary};
    if (type == types.end() || !file) return refuse_request(response, 404, "There is no such file.\n");
    set_body(response, (std::ostringstream{} << file.rdbuf()).str(), type->second);
  }

  void add_routes() {
    using httplib::Request;
    using httplib::Response;
    server.set_pre_routing_handler([this](const Request& request, Response& response) {
      return admit(request, response) ? httplib::Server::HandlerResponse::Unhandled
                                      : httplib::Server::HandlerResponse::Handled;
    });
    server.Get(prefix, [this](const Request&, Response& response) { serve_page("index.html", response); });
    server.Get(prefix + R"(([A-Za-z-]{1,40}\.[a-z]{1,4}))",
               [this](const Request& request, Response& response) { serve_page(request.matches[1], response); });
    server.Post(prefix + "api", [this](const Request& request, Response& response) {
      const std::scoped_lock lock{answering};
      set_body(response, options.answer(request.body), "application/json");
    });
  }
};

Result<std::filesystem::path> find_page(const std::filesystem::path& given) {
  const char* named = std::getenv("STANCE_STUDIO");
  std::error_code ignored;
  std::vector<std::filesystem::path> folders{STANCE_BUILT_PAGE, STANCE_INSTALLED_PAGE};
  // On Linux this finds the page of an archive, wherever that was unpacked.
  if (const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored); !program.empty())
    folders.push_back(program.parent_path() / "../share/stance/studio");
  if (!given.empty() || (named != nullptr && *named != '\0'))
    folders = {given.empty() ? detail::path_of(named) : given};
  for (const std::filesystem::path& folder : folders) {
    if (std::filesystem::is_regular_file(folder / "index.html", ignored)) return Result<std::filesystem::path>{folder};
  }
  return Result<std::filesystem::path>{detail::file_error(folders.front(),
                                                          "the studio's page is not here; build it with './dev studio' "
                                                          "in Stance's source, which needs Node.js, or name its "
                                                          "folder in the environment variable STANCE_STUDIO")};
}

HttpServer::HttpServer(HttpOptions options) : parts_(new Parts{std::move(options)}) {}

Result<std::shared_ptr<HttpServer>> HttpServer::start(HttpOptions options) {
  const auto started = std::make_shared<HttpServer>(std::move(options));
  Parts& parts = *started->parts_;
  httplib::Server& server = parts.server;
  const std::string& host = parts.options.host;
  int& port = parts.options.port;
  // httplib's default would let a second server share the port.
  server.set_socket_options([]([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
  });
  server.set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_keep_alive_timeout(1).set_payload_max_length(
      most_request_bytes);
  server.set_read_timeout(1).set_write_timeout(1);  // The end of a game waits for these.
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  parts.add_routes();
  const std::string wanted = fmt::format("port {} of {}", port, host);
  const bool is_valid = port >= 0 && port <= 65535 && !host.empty();
  if (!is_valid || (port == 0 ? (port = server.bind_to_any_port(host)) < 0 : !server.bind_to_port(host, port))) {
    return Result<std::shared_ptr<HttpServer>>{
        detail::file_error({}, "cannot listen on " + wanted + "; if another program uses it, choose another port")};
  }
  parts.address = fmt::format("http://{}:{}{}", is_wildcard(host) ? "localhost" : bracketed(host), port, parts.prefix);
  parts.thread = std::thread{[&server] { server.listen_after_bind(); }};
  while (!server.is_running()) std::this_thread::yield();  // A stop before that would be lost.
  return Result<std::shared_ptr<HttpServer>>{started};
}

HttpServer::~HttpServer() {
  parts_->server.stop();
  if (parts_->thread.joinable()) parts_->thread.join();
}

const std::string& HttpServer::address() const { return parts_->address; }

}  // namespace stance::studio
