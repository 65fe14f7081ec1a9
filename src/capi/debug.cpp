// Starts and polls the studio's server for a world.
#ifdef STANCE_C_HAS_DEBUG

#include "stance/debug.h"

#include "capi/hosted_world.hpp"
#include "stance/debug.hpp"

namespace stance::capi {
namespace {

DebugOptions debug_options_for(const stance_debug_options& given, HostedWorld& hosted) {
  const auto path = [](const char* text) {
    const std::string_view bytes = text == nullptr ? "" : text;
    return std::filesystem::path{std::u8string{bytes.begin(), bytes.end()}};
  };
  DebugOptions options{.sheets = path(given.sheets), .port = given.port, .page = path(given.page)};
  if (given.title != nullptr) options.title = given.title;
  if (given.host != nullptr) options.host = given.host;
  options.reload = [&hosted](const Draft& sheets) {
    const Result<Draft> bound = hosted.bindings.attach(sheets, Severity::warning);
    const Result<Changes> changed = hosted.world.reload(*bound, {.spawn_new_rows = true});
    std::vector<Diagnostic> diagnostics = bound.diagnostics();
    diagnostics.insert(diagnostics.end(), changed.diagnostics().begin(), changed.diagnostics().end());
    return changed ? Result<Changes>{*changed, diagnostics} : Result<Changes>{diagnostics};
  };
  return options;
}

}  // namespace

extern "C" {

stance_result stance_debug_start(stance_world world, const stance_debug_options* options, const char** address) {
  stance_debug_options given;
  Call checked{__func__};
  checked.output(address, "address").options(options, given).optional_text(given.sheets, "sheets");
  checked.optional_text(given.title, "title").optional_text(given.host, "host").optional_text(given.page, "page");
  return checked.on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    hosted.debug_server.reset();
    Result<DebugServer> server = DebugServer::start(debug_options_for(given, hosted));
    if (!call.accept(server)) return;
    hosted.debug_server = std::make_shared<DebugServer>(*std::move(server));
    *address = hosted.texts.keep(hosted.debug_server->address());
  });
}

stance_result stance_debug_poll(stance_world world, bool* may_step) {
  return Call{__func__}.output(may_step, "may_step").on(world, Access::exclusive, [&](Call&, HostedWorld& hosted) {
    *may_step = hosted.debug_server == nullptr || hosted.debug_server->poll(hosted.world);
  });
}

stance_result stance_debug_stop(stance_world world) {
  return Call{__func__}.on(world, Access::exclusive, [](Call&, HostedWorld& hosted) { hosted.debug_server.reset(); });
}
}

}  // namespace stance::capi

#endif
