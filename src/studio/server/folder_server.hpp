// The server of `stance studio`, which runs the world of a folder itself.
#pragma once

#include "stance/files.hpp"
#include "studio/server/http_server.hpp"

namespace stance::studio {

Result<std::shared_ptr<HttpServer>> serve_folder(const std::filesystem::path& path, const LoadOptions& options,
                                                 const std::string& host, int port);

}  // namespace stance::studio
