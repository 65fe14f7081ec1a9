#include "studio/server/folder_server.hpp"

#include "import/files/encoding.hpp"
#include "import/files/kinds.hpp"
#include "studio/player.hpp"
#include "studio/server/folder.hpp"
#include "studio/studio.hpp"

namespace stance::studio {

Result<std::shared_ptr<HttpServer>> serve_folder(const std::filesystem::path& path, const LoadOptions& options,
                                                 const std::string& host, int port) {
  using Started = Result<std::shared_ptr<HttpServer>>;
  std::error_code ignored;
  const bool is_usable = std::filesystem::is_directory(path, ignored) ||
                         (std::filesystem::is_regular_file(path, ignored) && detail::error_in_file_kind(path).empty());
  // A world that has mistakes is opened, so that they can be mended.
  if (!is_usable || (!options.encoding.empty() && !detail::is_known_encoding(options.encoding)))
    return Started{load(path, options).diagnostics()};
  const Result<std::filesystem::path> page = find_page({});
  if (!page) return Started{page.diagnostics()};

  const auto folder = std::make_shared<Folder>(path, options);
  const auto studio = std::make_shared<Studio>(StudioSetup{
      .mode = "folder",
      .title = folder->title(),
      .formats = folder->formats(),
      .world = [player = std::make_shared<Player>()](
                   const Request& request, const Workspace& workspace) { return player->answer(request, workspace); },
      .folder = [folder](const Request& request) { return folder->answer(request); }});
  return HttpServer::start({host, port, *page, [studio](std::string_view request) { return studio->answer(request); }});
}

}  // namespace stance::studio
