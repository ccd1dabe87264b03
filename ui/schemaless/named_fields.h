#pragma once

#include "proto/document/sketch/sketch.h"

namespace pg {

class DocumentSession;
class Workspace;

/// The names that the user has given in one tab. They outlast a reload and a change of schemas.
class NamedFields : public QObject {
    Q_OBJECT

public:
    /// Made when it is first asked for, and deleted with the session.
    static NamedFields& of(Workspace& workspace, DocumentSession& session);

    /// Of the session's type, which must be none, a sketch or a kept type.
    Sketch sketch() const;

    /// Makes a sketch the session's type, and stays at the same bytes. A kept type is stored again.
    Status use(const Sketch& sketch);

    /// Stores the sketch under a name, for detection to offer from then on.
    Status keepAs(const std::string& fullName);

    bool isKept() const;

    /// Whether the names as they are now have been kept or exported.
    bool isStored() const { return m_isExported || isKept(); }
    void markExported() { m_isExported = true; }

private:
    NamedFields(Workspace& workspace, DocumentSession& session);

    void restore();

    Workspace& m_workspace;
    DocumentSession& m_session;
    Sketch m_last;
    bool m_isInUse = false;
    bool m_isExported = false;
};

/// Whether the session's type is the user's own naming.
bool hasNamedType(const DocumentSession& session);

} // namespace pg
