#pragma once

#include "proto/io/progress.h"

#include <QObject>

#include <functional>
#include <memory>
#include <vector>

namespace pg {

/// One run of a Job, shared by the worker thread, the job and the status bar.
struct JobRun {
    QString title;
    Progress progress;
    bool isAbandoned = false; ///< Nobody wants its results any more. GUI thread only.
};

/// Runs one piece of work at a time off the GUI thread. Keep it as a member of whatever takes the results:
///
///     m_job.start(tr("Checking"), [root](Progress& progress) { return check(root, {}, progress); },
///                 [this](Result<CheckReport> report) { show(report); });
///
/// `work` runs on another thread and may outlive the job, so it captures values (nodes, snapshots) and never
/// `this`. `done` runs on the GUI thread, and never after the job was restarted, abandoned or destroyed. When
/// the user cancels from the status bar, `done` still gets whatever `work` returned.
class Job {
public:
    /// Hands a function to the GUI thread, where it runs in order and on the same terms as `done`.
    using Post = std::function<void(std::function<void()>)>;

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { abandon(); }

    /// Supersedes the previous run. The title, such as "Searching", shows in the status bar with the progress
    /// once the run has taken a moment; an empty one never shows. `work` returns a value, and takes a
    /// Progress& and, to stream partial results, a `const Post&` after it.
    template <typename Work, typename Done>
    void start(QString title, Work work, Done done) {
        launch(std::move(title), [work = std::move(work), done = std::move(done)](Progress& progress,
                                                                                  const Post& post) mutable {
            auto result = [&] {
                if constexpr (std::is_invocable_v<Work&, Progress&>)
                    return work(progress);
                else
                    return work(progress, post);
            }();
            auto shared = std::make_shared<decltype(result)>(std::move(result));
            return std::function<void()>(
                [done = std::move(done), shared]() mutable { done(std::move(*shared)); });
        });
    }

    /// Cancels the run and drops its results, without waiting for it.
    void abandon();

    /// False again by the time that `done` is called.
    bool isRunning() const { return m_run && !m_run->isAbandoned; }

private:
    using Task = std::function<std::function<void()>(Progress&, const Post&)>;

    void launch(QString title, Task task);

    std::shared_ptr<JobRun> m_run;
};

/// A job that lives for one run, as the child of whatever it works for.
class SingleJob : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    Job job;
};

/// For work that a later request must not supersede. It is abandoned only with `owner`. The window stays open
/// for the workspace's own, so give it those that write a file.
template <typename Work, typename Done>
void startJobFor(QObject& owner, QString title, Work work, Done done) {
    auto* single = new SingleJob(&owner);
    single->job.start(std::move(title), std::move(work), [single, done = std::move(done)](auto&& result) {
        done(std::forward<decltype(result)>(result));
        single->deleteLater();
    });
}

/// For what waits for the disk as it goes, or frees a great deal. The application waits for it on its way
/// out.
void releaseInBackground(std::shared_ptr<const void> object);

/// Every run that has not ended, for the status bar. Lives as long as the application, which on its way out
/// cancels the runs and waits for them. GUI thread only.
class JobBoard : public QObject {
    Q_OBJECT

public:
    static JobBoard& instance();
    ~JobBoard() override;

    /// A function that any thread may call, to have the GUI thread run something.
    Job::Post poster();

    /// Oldest first, including abandoned ones that are still winding down.
    const std::vector<std::shared_ptr<JobRun>>& runs() const { return m_runs; }

Q_SIGNALS:
    void changed();

private:
    friend class Job;

    using QObject::QObject;

    std::vector<std::shared_ptr<JobRun>> m_runs;
};

} // namespace pg
