/* Palm OS types. Nothing is aligned on more than two bytes, and `long` is 32 bits.
   src/layout.rs asserts the sizes and offsets that result. */

#pragma pack(2)

typedef unsigned char UInt8;
typedef unsigned short UInt16;
typedef unsigned long UInt32;
typedef signed short Int16;
typedef signed long Int32;
typedef char Char;

typedef UInt8 Boolean;
typedef UInt16 WChar;
typedef UInt16 Err;
typedef Int16 Coord;
typedef UInt32 DmResType;
typedef UInt16 DmResID;
typedef UInt16 FrameType;
typedef UInt32 LocalID;

/* Enumerations, each as wide as its largest value needs. */
typedef UInt16 eventsEnum;
typedef UInt8 FontID;
typedef UInt8 FormObjectKind;
typedef UInt8 SystemPreferencesChoice;
typedef UInt8 WinScreenModeOperation;
typedef UInt8 WinScreenAttrType;
typedef UInt8 SndCmdIDType;
typedef UInt8 SndSysBeepType;

/* Things that only the system looks inside. */
typedef void *MemPtr;
typedef void *DmOpenRef;
typedef struct Chunk *MemHandle;
typedef struct WindowType *WinHandle;
typedef struct FormType FormType;
typedef struct MenuBarType MenuBarType;
typedef struct BitmapType BitmapType;

typedef struct PointType {
    Coord x;
    Coord y;
} PointType;

typedef struct RectangleType {
    PointType topLeft;
    PointType extent;
} RectangleType;

/* The system's record of a launch goes on for longer, but only these fields concern an app. */
typedef struct SysAppInfoType {
    Int16 cmd;
    MemPtr cmdPBP;
    UInt16 launchFlags;
} SysAppInfoType;

typedef struct EventType {
    eventsEnum eType;
    Boolean penDown;
    UInt8 tapCount;
    Int16 screenX;
    Int16 screenY;
    union {
        struct { UInt16 datum[8]; } generic;
        struct { PointType start; PointType end; } penUp;
        struct { WChar chr; UInt16 keyCode; UInt16 modifiers; } keyDown;
        struct { WinHandle enterWindow; WinHandle exitWindow; } winEnter;
        struct { WinHandle enterWindow; WinHandle exitWindow; } winExit;
        struct { UInt16 controlID; struct ControlType *pControl; Boolean on; } ctlSelect;
        struct { UInt16 itemID; } menu;
        struct { UInt16 formID; UInt16 updateCode; } frmUpdate;
    } data;
} EventType;

/* One transfer. All that a sender does not set must be zero. */
typedef struct ExgSocketType {
    UInt16 libraryRef;
    UInt32 socketRef;
    UInt32 target;
    UInt32 count;
    UInt32 length;
    UInt32 time;
    UInt32 appData;
    UInt32 goToCreator;
    UInt16 goToParams[8];
    UInt16 : 16;
    Char *description;
    Char *type;
    Char *name;
} ExgSocketType;

/* To play a note, the parameters are its hertz, milliseconds and loudness. */
typedef struct SndCommandType {
    SndCmdIDType cmd;
    UInt8 reserved;
    Int32 param1;
    UInt16 param2;
    UInt16 param3;
} SndCommandType;

/* A bitmap is one of these headers followed by its rows, each an even number of bytes.
   From the top bit down, the flags mean compressed, has a colour table, and has transparency. */
typedef UInt16 BitmapFlagsType;

/* Any OS: one bit a pixel. */
typedef struct BitmapTypeV0 {
    Int16 width;
    Int16 height;
    UInt16 rowBytes;
    BitmapFlagsType flags;
    UInt16 reserved[4];
} BitmapTypeV0;

/* OS 3.0: a depth, and the distance in four-byte units to the same picture at the next depth. */
typedef struct BitmapTypeV1 {
    Int16 width;
    Int16 height;
    UInt16 rowBytes;
    BitmapFlagsType flags;
    UInt8 pixelSize;
    UInt8 version;
    UInt16 nextDepthOffset;
    UInt16 reserved[2];
} BitmapTypeV1;

/* OS 3.5: colour, transparency and a choice of compression. */
typedef struct BitmapTypeV2 {
    Int16 width;
    Int16 height;
    UInt16 rowBytes;
    BitmapFlagsType flags;
    UInt8 pixelSize;
    UInt8 version;
    UInt16 nextDepthOffset;
    UInt8 transparentIndex;
    UInt8 compressionType;
    UInt16 reserved;
} BitmapTypeV2;

/* High-density screens. `size` is this header's own, and the offset is in bytes. */
typedef struct BitmapTypeV3 {
    Int16 width;
    Int16 height;
    UInt16 rowBytes;
    BitmapFlagsType flags;
    UInt8 pixelSize;
    UInt8 version;
    UInt8 size;
    UInt8 pixelFormat;
    UInt8 unused;
    UInt8 compressionType;
    UInt16 density;
    UInt32 transparentValue;
    UInt32 nextBitmapOffset;
} BitmapTypeV3;
