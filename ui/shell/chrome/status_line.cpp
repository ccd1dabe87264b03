#include "ui/shell/chrome/status_line.h"

#include "ui/common/look.h"
#include "ui/session/document_session.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace pg {

StatusLine::StatusLine(QWidget* parent) : QStatusBar(parent), m_description(plainLabel()) {
    setSizeGripEnabled(false);
    m_description->setObjectName("status");
    m_description->setForegroundRole(QPalette::PlaceholderText);
    m_description->setContentsMargins(6, 2, 0, 2);
    m_description->setMinimumWidth(1);
    addWidget(m_description, 1);

    m_poll.setInterval(120);
    connect(&m_poll, &QTimer::timeout, this, &StatusLine::pollJobs);
    connect(&JobBoard::instance(), &JobBoard::changed, this, [this] {
        if (!m_poll.isActive())
            m_poll.start();
    });
}

void StatusLine::describe(const DocumentSession* session) {
    QStringList parts;
    if (session) {
        parts << session->document().format.describe()
              << formatSize(session->root().snapshot().bytes().size());
        if (const Node& root = session->root(); root.hasElements())
            parts << (root.count() == 1
                          ? tr("1 record")
                          : tr("%1 records")
                                .arg(formatCount(root.count()) + (root.isProvisional() ? "+" : "")));
        const Node& node = session->current();
        if (const Count selected = session->selection().count(); selected > 1) {
            parts << tr("%1 selected").arg(formatCount(selected));
        } else if (node.parent() && node.isPresent()) {
            const Range range = node.range();
            parts << (range.size() <= 1
                          ? tr("byte %1").arg(formatCount(range.begin))
                          : tr("bytes %1–%2").arg(formatCount(range.begin), formatCount(range.end - 1)));
        }
    }
    m_description->setText(parts.join(QStringLiteral(" · ")));
}

void StatusLine::createJobWidgets() {
    m_jobBox = new QWidget;
    m_jobTitle = plainLabel();
    m_jobProgress = new QProgressBar;
    m_jobProgress->setTextVisible(false);
    m_jobProgress->setFixedSize(120, 6);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelJob");
    cancel->setIcon(glyphIcon(Glyph::Close));
    cancel->setAutoRaise(true);
    cancel->setFixedHeight(m_description->height());
    cancel->setToolTip(tr("Cancel"));
    cancel->setAccessibleName(tr("Cancel"));
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (m_shownRun)
            m_shownRun->progress.cancel();
    });
    auto* row = new QHBoxLayout(m_jobBox);
    row->setContentsMargins({});
    row->addStretch();
    row->addWidget(m_jobTitle);
    row->addWidget(m_jobProgress);
    row->addWidget(cancel);
    addPermanentWidget(m_jobBox);
}

void StatusLine::pollJobs() {
    // Only a run that two polls have seen is shown, so quick ones do not flicker.
    m_shownRun.reset();
    for (const auto& run : m_seenRuns) {
        if (!run->isAbandoned && !run->title.isEmpty())
            m_shownRun = run;
    }
    m_seenRuns = JobBoard::instance().runs();
    if (m_seenRuns.empty())
        m_poll.stop();
    if (m_shownRun && !m_jobBox)
        createJobWidgets();
    if (m_jobBox)
        m_jobBox->setVisible(m_shownRun != nullptr);
    if (!m_shownRun)
        return;
    const auto percent = static_cast<int>(m_shownRun->progress.fraction() * 100);
    m_jobTitle->setText(percent > 0 ? tr("%1 %2%").arg(m_shownRun->title, QString::number(percent))
                                    : m_shownRun->title);
    m_jobProgress->setAccessibleName(m_shownRun->title);
    m_jobProgress->setRange(0, percent > 0 ? 100 : 0);
    m_jobProgress->setValue(percent);
}

} // namespace pg
