package release

// The traits that show in a stub.
var (
	// EnumIsFlag makes a cpdef enum an IntFlag, not an IntEnum.
	EnumIsFlag = since(V3_0) & before(V3_3)
	// EnumMembersAreGlobal also binds a named cpdef enum's members in the module.
	EnumMembersAreGlobal = before(V3_1)
	// HidesLegacySlots keeps Python 2's slot methods, such as __div__, out of a cdef class.
	HidesLegacySlots = before(V3_1)
)
