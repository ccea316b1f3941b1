#include "protocol/types/code_actions.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/analysis/solver/budget.hpp"
#include "core/fix/fix.hpp"
#include "core/fix/line_ids.hpp"
#include "core/fix/refactor/introductions.hpp"
#include "core/fix/refactor/refactorings.hpp"
#include "core/lint/linter.hpp"
#include "core/world/story_start.hpp"
#include "server/convert/diagnostics.hpp"
#include "server/convert/places.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using namespace lsp::code_action_kind;
using Actions = std::vector<lsp::CodeAction>;

// A selection can cover every finding in a script, and no menu could show all their fixes.
constexpr std::size_t most_findings = 20;

constexpr std::string_view line_ids_kind = "source.lineIds";
// It reads the whole script twice, so in a longer one a client must ask for it by its kind.
constexpr std::size_t most_bytes_for_unasked_ids = std::size_t{256} << 10;

struct Request {
  std::string path;
  dlg::Snapshot snapshot;
  dlg::Range range;
  std::optional<std::vector<std::string>> only;
  dlg::Trigger trigger = dlg::Trigger::asked;
  // The rule and the start of each diagnostic that the client names.
  std::set<std::pair<dlg::Rule, dlg::Offset>> named;
  // Those of the script's own diagnostics that it concerns.
  std::vector<dlg::Diagnostic> findings;

  bool wants(std::string_view kind) const {
    const auto covers = [&](const std::string& wanted) {
      return wanted.empty() || kind == wanted || kind.starts_with(wanted + '.');
    };
    return !only || only->empty() || std::ranges::any_of(*only, covers);
  }

  void keep_concerned(std::vector<dlg::Diagnostic> diagnostics, std::vector<dlg::Diagnostic>& kept) const {
    for (dlg::Diagnostic& found : diagnostics) {
      if (kept.size() < most_findings && dlg::info(found.rule).origin != dlg::Origin::tool &&
          (found.range.touches(range) || named.contains({found.rule, found.range.begin}))) {
        kept.push_back(std::move(found));
      }
    }
  }

  // A lint that is not among the script's own findings is found in the background. Some of those have no fix.
  bool names_background_lint() const {
    using enum dlg::Rule;
    constexpr std::array unfixable{unreachable, endless_loop, never_heard, impossible_ending, closed_menu};
    return std::ranges::any_of(named, [&](const auto& entry) {
      const dlg::Rule rule = entry.first;
      return dlg::info(rule).origin == dlg::Origin::lint && std::ranges::count(unfixable, rule) == 0 &&
             std::ranges::count(findings, rule, &dlg::Diagnostic::rule) == 0;
    });
  }
};

std::optional<lsp::CodeAction> action_for(const Request& request, const WorldView& view, dlg::Fix fix,
                                          std::string_view kind) {
  std::vector<dlg::FileChange> changes = std::move(fix.other_files);
  if (!fix.edits.empty()) {
    changes.push_back({{request.path, request.snapshot}, std::move(fix.edits)});
  }
  std::optional<lsp::WorkspaceEdit> edit = view.edit(changes);
  return edit ? std::optional(lsp::CodeAction{std::move(fix.title), std::string(kind), std::move(*edit)})
              : std::nullopt;
}

// Those that were published may be of an earlier version.
std::vector<dlg::Diagnostic> background_lints(const Request& request, const WorldView& view,
                                              const std::stop_token& stop) {
  dlg::Linter linter = *view.linter;
  try {
    if (const std::optional<std::string> start = dlg::story_start(request.snapshot.config, request.path)) {
      linter.review_story(view.world, *start, stop);
    }
    return linter.lints_of(view.world, request.path, *view.world.model(request.path), stop);
  } catch (const dlg::Stopped&) {
    return {};
  }
}

void add_fixes(const Request& request, const WorldView& view, const std::stop_token& stop, Actions& actions) {
  std::vector<dlg::Diagnostic> findings = request.findings;
  if (request.names_background_lint()) {
    request.keep_concerned(background_lints(request, view, stop), findings);
  }
  if (findings.empty()) {
    return;
  }
  std::ranges::stable_sort(findings, {}, &dlg::Diagnostic::severity);
  const dlg::ScriptIndex index(request.snapshot);
  const Audience audience{view.client, view.world.encoding,
                          [&](const lsp::Uri& uri) { return view.uri_of(uri.key()); }};
  const auto shown = script_diagnostics(audience, view.uri_of(request.path), request.snapshot, findings);
  for (std::size_t i = 0; i < findings.size() && !stop.stop_requested(); ++i) {
    bool is_first = true;
    for (dlg::Fix& fix : dlg::fixes_for({request.path, request.snapshot, index, view.world}, findings[i])) {
      if (std::optional<lsp::CodeAction> action = action_for(request, view, std::move(fix), quick_fix)) {
        action->diagnostics = std::vector{shown[i]};
        action->is_preferred = is_first ? std::optional(true) : std::nullopt;
        actions.push_back(std::move(*action));
      }
      is_first = false;
    }
  }
}

void add_refactorings(const Request& request, const WorldView& view, Actions& actions) {
  for (auto& [what, change] : dlg::refactorings_at(request.snapshot, request.range.begin, request.trigger)) {
    const std::string_view kind = what == dlg::RefactoringKind::extract_scene ? extract : rewrite;
    if (request.wants(kind)) {
      actions.push_back(*action_for(request, view, std::move(change), kind));
    }
  }
}

// Only when asked for, or every speech would have a light bulb.
void add_introduction(const Request& request, const WorldView& view, Actions& actions) {
  const dlg::ScriptIndex index(request.snapshot);
  const dlg::FixContext context{request.path, request.snapshot, index, view.world};
  for (std::optional<dlg::Fix> fix : {dlg::introduction_at(context, request.range.begin), dlg::describe_all(context)}) {
    if (auto action = fix ? action_for(request, view, std::move(*fix), rewrite) : std::nullopt) {
      actions.push_back(std::move(*action));
    }
  }
}

void add_line_ids(const Request& request, const WorldView& view, Actions& actions) {
  try {
    dlg::IdChange ids = dlg::IdMakers(view.world).give_ids(request.path, *view.world.model(request.path));
    if (!ids.change.edits.empty()) {
      actions.push_back(
          *action_for(request, view, {"Give every line an id", std::move(ids.change.edits)}, line_ids_kind));
    }
  } catch (const std::invalid_argument&) {
    // The merge conflict is marked already.
    return;
  }
}

lsp::Deferred<Actions> code_actions(Session& session, const lsp::CodeActionParams& params) {
  const Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr || !session.client.code_action_literals) {
    return {};
  }
  const dlg::Snapshot& snapshot = document->script->snapshot();
  const bool is_automatic = params.context.trigger_kind == lsp::CodeActionTrigger::automatic;
  Request request{.path = session.workspace.uri_of(params.text_document.uri).key(),
                  .snapshot = snapshot,
                  .range = offsets_in(snapshot, from_lsp(params.range), session.encoding),
                  .only = params.context.only,
                  .trigger = is_automatic ? dlg::Trigger::cursor_moved : dlg::Trigger::asked};
  if (request.wants(quick_fix)) {
    for (std::size_t i = 0; params.context.diagnostics && i < params.context.diagnostics->size(); ++i) {
      const lsp::ShownDiagnostic& shown = (*params.context.diagnostics)[i];
      if (const std::optional<dlg::Rule> rule = dlg::find_rule(shown.code.text)) {
        request.named.emplace(*rule, snapshot.offset(from_lsp(shown.range.start), session.encoding));
      }
    }
    // The live index gives these at the cost of their number, which spares the pool a new index where there is none.
    request.keep_concerned(document->script->diagnostics(max_published_diagnostics), request.findings);
  }
  const bool wants_ids = request.wants(line_ids_kind) &&
                         (request.only || (params.context.trigger_kind == lsp::CodeActionTrigger::invoked &&
                                           snapshot.size() <= most_bytes_for_unasked_ids));
  return {[request = std::move(request), wants_ids, world = PendingWorld(session)](const std::stop_token& stop) {
    // Only the whole index knows every id, and a quick fix must not wait for that.
    const WorldView view = wants_ids && request.only ? world.complete(stop) : world.now();
    Actions actions;
    add_fixes(request, view, stop, actions);
    if (request.wants(rewrite) || request.wants(extract)) {
      add_refactorings(request, view, actions);
    }
    if (request.wants(rewrite) && request.trigger == dlg::Trigger::asked) {
      add_introduction(request, view, actions);
    }
    if (wants_ids) {
      add_line_ids(request, view, actions);
    }
    return actions;
  }};
}

}  // namespace

void bind_code_actions(Session& session) { session.endpoint.on("textDocument/codeAction", session, code_actions); }

}  // namespace server
