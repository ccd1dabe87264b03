add_library(protoglass_core STATIC)
protoglass_configure(protoglass_core)
protoglass_add_folders(protoglass_core .)
target_precompile_headers(protoglass_core PRIVATE ${PROTOGLASS_CORE_HEADERS})
target_link_libraries(protoglass_core
    PUBLIC Qt6::Core protobuf::libprotobuf spdlog::spdlog re2::re2 Threads::Threads
    PRIVATE ZLIB::ZLIB zstd::zstd isal::isal)

include(../cmake/Schemas.cmake)
protoglass_embed_schemas(protoglass_core)
