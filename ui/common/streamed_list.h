#pragma once

#include "ui/common/job.h"

#include <QAbstractTableModel>
#include <QElapsedTimer>

#include <deque>

namespace pg {

/// A list holds this many results; a job that finds more says so and stops.
constexpr Count mostListedResults = 100'000;

/// The base of a model whose rows arrive from a job in batches.
template <typename Row>
class StreamedList : public QAbstractTableModel {
public:
    /// The job's end: gathers rows and posts them a few times a second, the first few at once.
    class Feed {
    public:
        Feed(Job::Post post, std::function<void(std::vector<Row>)> take)
            : m_post(std::move(post)), m_take(std::move(take)) {
            m_sinceFlush.start();
        }
        Feed(const Feed&) = delete;
        Feed& operator=(const Feed&) = delete;
        ~Feed() { flush(); }

        /// False, and the row is dropped, once the list is full.
        bool add(Row row) {
            constexpr Count screenful = 20;
            constexpr int millisecondsApart = 50;
            if (++m_offered > mostListedResults)
                return false;
            m_batch.push_back(std::move(row));
            if (m_offered <= screenful || m_sinceFlush.elapsed() > millisecondsApart)
                flush();
            return true;
        }

        bool hasOverflowed() const { return m_offered > mostListedResults; }

    private:
        void flush() {
            m_sinceFlush.restart();
            if (!m_batch.empty())
                m_post([take = m_take, batch = std::make_shared<std::vector<Row>>(
                                           std::exchange(m_batch, {}))] { take(std::move(*batch)); });
        }

        Job::Post m_post;
        std::function<void(std::vector<Row>)> m_take;
        std::vector<Row> m_batch;
        Count m_offered = 0;
        QElapsedTimer m_sinceFlush;
    };

    StreamedList(QStringList titles, QObject* parent)
        : QAbstractTableModel(parent), m_titles(std::move(titles)) {}

    const Row& row(int index) const { return m_rows[index]; }

    void append(std::vector<Row> rows) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
        std::ranges::move(rows, std::back_inserter(m_rows));
        endInsertRows();
    }

    void clear() {
        beginResetModel();
        m_rows.clear();
        endResetModel();
    }

    /// The row that is `steps` from `from`, going round at the ends. `from` is -1 for none.
    int rowAfter(int from, int steps) const {
        return m_rows.empty() ? -1 : (std::max(from, steps > 0 ? -1 : 0) + steps + rowCount()) % rowCount();
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_titles.value(section)
                                                                        : QVariant();
    }

private:
    QStringList m_titles;
    std::deque<Row> m_rows;
};

} // namespace pg
