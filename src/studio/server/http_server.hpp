// Serves the studio's page and passes on its requests. It trusts only a client that has its address.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "stance/result.hpp"

namespace stance::studio {

struct HttpOptions {
  std::string host;
  int port = 0;
  std::filesystem::path page;
  /// It is called on the server's threads, for one request at a time.
  std::function<std::string(std::string_view request)> answer;
};

/// The folder of the built page: `given`, or else the one that STANCE_STUDIO names, or else the usual one.
Result<std::filesystem::path> find_page(const std::filesystem::path& given);

class HttpServer {
 public:
  static Result<std::shared_ptr<HttpServer>> start(HttpOptions options);
  /// Use `start`.
  explicit HttpServer(HttpOptions options);
  /// It waits for the requests that are being answered.
  ~HttpServer();

  /// Such as "http://127.0.0.1:40123/TOKEN/".
  const std::string& address() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stance::studio
