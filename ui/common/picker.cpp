#include "ui/common/picker.h"

#include "ui/common/look.h"
#include "ui/common/picker_model.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPainter>

namespace pg {
namespace {

/// A line to type in, above whatever is added to the layout.
class PromptPopup : public QDialog {
public:
    PromptPopup(QWidget* anchor, const QString& prompt)
        : QDialog(anchor->window(), Qt::Popup), m_anchor(anchor), m_line(new QLineEdit) {
        setObjectName("picker");
        setAccessibleName(prompt);
        m_line->setPlaceholderText(prompt);
        m_line->setAccessibleName(prompt);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 8, 8, 8);
        column->addWidget(m_line);
        m_line->setFocus();
    }

    QLineEdit& line() const { return *m_line; }

    /// The keys that move through a list go to this one.
    void steer(QListView* list) { m_list = list; }

    bool run(int extraHeight) {
        const QRect frame = m_anchor->window()->geometry();
        const QRect around(m_anchor->mapToGlobal(QPoint()), m_anchor->size());
        resize(std::min(frame.width(), fontMetrics().height() * 40),
               std::min(frame.height() - 80, m_line->sizeHint().height() + 24 + extraHeight));
        const bool isTall = around.height() > fontMetrics().height() * 4;
        const QPoint wanted = isTall ? QPoint(around.center().x() - (width() / 2), around.top() + 32)
                                     : around.bottomLeft() + QPoint(0, 3);
        move(std::max(frame.left(), std::min(wanted.x(), frame.right() - width())),
             std::max(frame.top(), std::min(wanted.y(), frame.bottom() - height())));
        return exec() == Accepted;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        if (m_list &&
            (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)) {
            QApplication::sendEvent(std::exchange(m_list, nullptr), event);
            m_list = findChild<QListView*>();
            event->accept();
        } else {
            QDialog::keyPressEvent(event);
        }
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::Dark));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }

private:
    QWidget* m_anchor;
    QLineEdit* m_line;
    QListView* m_list = nullptr;
};

QListView* pickerList(PickerModel& model, const QString& name) {
    auto* list = new QListView;
    list->setAccessibleName(name);
    list->setModel(&model);
    list->setItemDelegate(new PickerDelegate(model, list));
    list->setUniformItemSizes(true);
    list->setFocusPolicy(Qt::NoFocus);
    list->setFrameShape(QFrame::NoFrame);
    list->setCurrentIndex(model.index(0));
    return list;
}

} // namespace

std::optional<int> pick(QWidget* anchor, const QString& prompt, std::vector<PickerItem> items) {
    PickerModel model(std::move(items));
    PromptPopup popup(anchor, prompt);
    QListView* list = pickerList(model, prompt);
    QLabel* nothing = hintLabel(QObject::tr("Nothing matches."));
    popup.layout()->addWidget(list);
    popup.layout()->addWidget(nothing);
    popup.steer(list);

    const auto filter = [&](const QString& query) {
        model.setQuery(query);
        list->setCurrentIndex(model.index(0));
        nothing->setVisible(model.rowCount() == 0);
        list->setVisible(model.rowCount() > 0);
    };
    const auto choose = [&] {
        if (list->currentIndex().flags().testFlag(Qt::ItemIsEnabled))
            popup.accept();
    };
    filter({});
    QObject::connect(&popup.line(), &QLineEdit::textChanged, &popup, filter);
    QObject::connect(&popup.line(), &QLineEdit::returnPressed, &popup, choose);
    QObject::connect(list, &QListView::clicked, &popup, choose);

    const int rowHeight = std::max(list->sizeHintForRow(0), list->fontMetrics().height());
    if (!popup.run(rowHeight * std::clamp(model.rowCount(), 2, model.hasDescriptions() ? 10 : 14)))
        return std::nullopt;
    return model.itemAt(list->currentIndex().row());
}

std::optional<QString> askLine(QWidget* anchor, const QString& prompt,
                               const std::function<QString(const QString&)>& complain) {
    PromptPopup popup(anchor, prompt);
    QLabel* reason = plainLabel(QObject::tr("Enter confirms, Esc cancels."));
    reason->setWordWrap(true);
    reason->setForegroundRole(QPalette::PlaceholderText);
    popup.layout()->addWidget(reason);
    QObject::connect(&popup.line(), &QLineEdit::returnPressed, &popup, [&] {
        reason->setForegroundRole(QPalette::WindowText);
        reason->setText(complain(popup.line().text().trimmed()));
        if (reason->text().isEmpty())
            popup.accept();
    });
    if (!popup.run(reason->fontMetrics().height()))
        return std::nullopt;
    return popup.line().text().trimmed();
}

} // namespace pg
