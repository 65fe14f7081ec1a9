// The server in a game. Its threads wait for the network, and hand each request about the world to the game's `poll`.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "import/files/kinds.hpp"
#include "stance/debug.hpp"
#include "studio/agent_views.hpp"
#include "studio/debugger.hpp"
#include "studio/server/folder.hpp"
#include "studio/server/http_server.hpp"
#include "studio/server/machine_target.hpp"
#include "studio/studio.hpp"
#include "studio/world_target.hpp"

namespace stance {

using studio::json;

class DebugServer::Impl {
 public:
  explicit Impl(const DebugOptions& options) : reload_(options.reload), timeout_(options.timeout.count) {
    studio::StudioSetup setup{.mode = "game", .title = options.title};
    setup.world = [this](const studio::Request& request, const studio::Workspace& workspace) {
      return hand_over({&request, &workspace});
    };
    if (!options.sheets.empty()) {
      folder_.emplace(options.sheets, options.load);
      if (setup.title.empty()) setup.title = folder_->title();
      setup.formats = folder_->formats();
      setup.folder = [this](const studio::Request& request) { return folder_->answer(request); };
    }
    studio_.emplace(std::move(setup));
  }

  ~Impl() {
    {
      const std::scoped_lock lock{mutex_};
      is_closing_ = true;
    }
    answered_.notify_all();
    studio_->close();
    server.reset();
  }

  std::string answer(std::string_view request) { return studio_->answer(request); }
  bool is_idle() const { return !has_page_ && !has_job_.load(std::memory_order_relaxed); }

  // The game's function may replace its world or its machines, so it runs before anything points to them.
  void run_games_reload() {
    if (!has_job_.load(std::memory_order_relaxed)) return;
    const std::scoped_lock lock{mutex_};
    if (job_ == nullptr || job_->answer || !is_games_reload()) return;
    finish_job(studio::reload_json(reload_(*job_->workspace->draft())));
    last_request_ = Clock::now();
  }

  bool poll(studio::Target& target) {
    const Clock::time_point now = Clock::now();
    if (has_page_) look_for_stop(target);
    if (has_job_.load(std::memory_order_relaxed)) {
      has_page_ = true;
      last_request_ = now;
      run_job(target);
    } else if (now - last_request_ > timeout_) {
      debugger_.forget_page();
      has_page_ = is_paused_ = false;
      steps_left_ = 0;
      return true;
    }
    debugger_.prepare(target);
    if (!is_paused_) return true;
    return steps_left_ > 0 && steps_left_-- > 0;
  }

  std::shared_ptr<studio::HttpServer> server;
  studio::KnownMachines machines;

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    const studio::Request* request = nullptr;
    const studio::Workspace* workspace = nullptr;
    std::optional<json> answer{};
  };

  // It runs on one of the server's threads. There is only ever one job, so no page can make a queue grow.
  json hand_over(Job job) {
    std::unique_lock lock{mutex_};
    job_ = &job;
    has_job_ = true;
    answered_.wait_for(lock, std::chrono::seconds{3}, [&] { return job.answer || is_closing_; });
    job_ = nullptr;
    has_job_ = false;
    return job.answer ? std::move(*job.answer) : studio::refusal("The game is busy, or has stopped calling poll.");
  }

  void run_job(studio::Target& target) {
    const std::scoped_lock lock{mutex_};
    if (job_ != nullptr && !job_->answer && !is_games_reload())
      finish_job(answer_job(*job_->request, *job_->workspace, target));
  }

  bool is_games_reload() const { return reload_ && job_->request->is("apply") && job_->workspace->draft(); }

  void finish_job(json answer) {
    job_->answer = std::move(answer);
    has_job_ = false;
    answered_.notify_all();
  }

  void look_for_stop(studio::Target& target) {
    debugger_.look_for_stop(target);
    if (debugger_.stop.is_null()) return;
    is_paused_ = true;
    steps_left_ = 0;
  }

  json answer_job(const studio::Request& request, const studio::Workspace& workspace, studio::Target& target) {
    json answer = json::object();
    if (request.is("pause") || request.is("step")) {
      is_paused_ = request.is("step") || request.flag("paused");
      steps_left_ = request.is("step") ? steps_left_ + request.whole<std::int32_t>("ticks") : 0;
      if (!is_paused_ || steps_left_ > 0) debugger_.stop = nullptr;
    } else {
      answer = debugger_.answer(request, workspace, target);
    }
    if (answer != json::object()) return answer;
    answer = debugger_.status(target, /*has_map=*/false);
    if (request.flag("map")) answer["map"] = recent_map(target);
    answer["paused"] = is_paused_;
    return answer;
  }

  // The map of a large crowd is slow to make. So while the game runs, it is made only often enough to cost 2% of the
  // time.
  const json& recent_map(const studio::Target& target) {
    const Clock::time_point start = Clock::now();
    if (start < next_map_ && !is_paused_) return map_;
    map_ = studio::map_json(target);
    next_map_ = start + 50 * (Clock::now() - start);
    return map_;
  }

  // Only the server's threads use these.
  std::optional<studio::Folder> folder_;
  std::optional<studio::Studio> studio_;

  std::mutex mutex_;
  std::condition_variable answered_;
  Job* job_ = nullptr;
  std::atomic<bool> has_job_ = false;
  bool is_closing_ = false;

  // Only the game's thread uses these.
  std::function<Result<Changes>(const Draft&)> reload_;
  std::chrono::duration<double> timeout_;
  studio::Debugger debugger_;
  Clock::time_point last_request_;
  json map_;
  Clock::time_point next_map_;
  bool has_page_ = false;
  bool is_paused_ = false;
  std::int64_t steps_left_ = 0;
};

Result<DebugServer> DebugServer::start(const DebugOptions& options) {
  const Result<std::filesystem::path> page = studio::find_page(options.page);
  if (!page) return Result<DebugServer>{page.diagnostics()};
  std::error_code ignored;
  if (!options.sheets.empty() && !std::filesystem::exists(options.sheets, ignored))
    return Result<DebugServer>{detail::file_error(options.sheets, "no such file or folder")};
  auto impl = std::make_unique<Impl>(options);
  const auto started =
      studio::HttpServer::start({options.host, options.port, *page,
                                 [served = impl.get()](std::string_view request) { return served->answer(request); }});
  if (!started) return Result<DebugServer>{started.diagnostics()};
  impl->server = *started;
  return Result<DebugServer>{DebugServer{std::move(impl)}};
}

DebugServer::DebugServer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
DebugServer::DebugServer(DebugServer&& other) noexcept = default;
DebugServer& DebugServer::operator=(DebugServer&& other) noexcept = default;
DebugServer::~DebugServer() = default;

const std::string& DebugServer::address() const { return impl_->server->address(); }

bool DebugServer::poll(World& world) {
  if (impl_->is_idle()) return true;
  detail::runtime_of(world).require_idle();
  impl_->run_games_reload();
  studio::WorldTarget target{world};
  return impl_->poll(target);
}

bool DebugServer::poll(const std::function<std::vector<DebugMachine>()>& list_machines) {
  if (impl_->is_idle()) return true;
  impl_->run_games_reload();
  studio::MachineTarget target{list_machines(), impl_->machines};
  return impl_->poll(target);
}

}  // namespace stance
