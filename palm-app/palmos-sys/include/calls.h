/* The system calls that the safe layer makes. TRAP gives the word that follows `trap #15` and the first
   Palm OS that has the call; SELECTOR_TRAP adds the number to put in D2 when calls share a trap.
   One to a line: tools/palm-api reads this file too, for the translator and the emulator. */

#ifndef TRAP
#define TRAP(word, first_os)
#define SELECTOR_TRAP(word, selector, first_os)
#endif

/* Starting and stopping. */
Err SysAppStartup(SysAppInfoType **launch, MemPtr *outerGlobals, MemPtr *globals) TRAP(0xA08F, 1.0);
Err SysAppExit(SysAppInfoType *launch, MemPtr outerGlobals, MemPtr globals) TRAP(0xA090, 1.0);
Err SysCurAppDatabase(UInt16 *card, LocalID *database) TRAP(0xA0AC, 1.0);
Err SysUIAppSwitch(UInt16 card, LocalID database, UInt16 code, MemPtr parameters) TRAP(0xA0A7, 1.0);
Err FtrGet(UInt32 creator, UInt16 feature, UInt32 *value) TRAP(0xA27B, 1.0);

/* Events and time. */
void EvtGetEvent(EventType *event, Int32 timeout) TRAP(0xA11D, 1.0);
void EvtAddEventToQueue(const EventType *event) TRAP(0xA11B, 1.0);
Boolean EvtEventAvail(void) TRAP(0xA2CC, 2.0);
Boolean EvtSysEventAvail(Boolean ignorePenUps) TRAP(0xA2CD, 2.0);
Boolean SysHandleEvent(EventType *event) TRAP(0xA0A9, 1.0);
UInt32 TimGetTicks(void) TRAP(0xA0F7, 1.0);
UInt32 TimGetSeconds(void) TRAP(0xA0F5, 1.0);

/* Memory and resources. */
MemPtr MemPtrNew(UInt32 size) TRAP(0xA013, 1.0);
Err MemChunkFree(MemPtr chunk) TRAP(0xA012, 1.0);
Err MemPtrSetOwner(MemPtr chunk, UInt16 owner) TRAP(0xA01B, 1.0);
MemPtr MemHandleLock(MemHandle handle) TRAP(0xA021, 1.0);
Err MemHandleUnlock(MemHandle handle) TRAP(0xA022, 1.0);
UInt32 MemHandleSize(MemHandle handle) TRAP(0xA02D, 1.0);
Err MemCardInfo(UInt16 card, Char *name, Char *maker, UInt16 *version, UInt32 *created, UInt32 *romBytes, UInt32 *ramBytes, UInt32 *freeBytes) TRAP(0xA004, 1.0);
MemHandle DmGetResource(DmResType kind, DmResID id) TRAP(0xA05F, 1.0);
Err DmReleaseResource(MemHandle handle) TRAP(0xA061, 1.0);
MemHandle DmNewResource(DmOpenRef database, DmResType kind, DmResID id, UInt32 size) TRAP(0xA06C, 1.0);
MemHandle DmResizeResource(MemHandle handle, UInt32 size) TRAP(0xA062, 1.0);
Err DmWrite(void *chunk, UInt32 offset, const void *from, UInt32 size) TRAP(0xA076, 1.0);
Err DmCloseDatabase(DmOpenRef database) TRAP(0xA04A, 1.0);

/* Preferences. */
DmOpenRef PrefOpenPreferenceDBV10(void) TRAP(0xA22B, 1.0);
void PrefSetAppPreferencesV10(UInt32 creator, Int16 version, void *record, UInt16 size) TRAP(0xA22F, 1.0);
Int16 PrefGetAppPreferences(UInt32 creator, UInt16 id, void *record, UInt16 *size, Boolean saved) TRAP(0xA2D3, 2.0);
void PrefSetAppPreferences(UInt32 creator, UInt16 id, Int16 version, const void *record, UInt16 size, Boolean saved) TRAP(0xA2D4, 2.0);
UInt32 PrefGetPreference(SystemPreferencesChoice choice) TRAP(0xA2D1, 2.0);

/* Beaming. */
Err ExgPut(ExgSocketType *socket) TRAP(0xA309, 3.0);
UInt32 ExgSend(ExgSocketType *socket, const void *bytes, UInt32 size, Err *error) TRAP(0xA30D, 3.0);
Err ExgAccept(ExgSocketType *socket) TRAP(0xA30B, 3.0);
UInt32 ExgReceive(ExgSocketType *socket, void *bytes, UInt32 room, Err *error) TRAP(0xA30E, 3.0);
Err ExgDisconnect(ExgSocketType *socket, Err error) TRAP(0xA30C, 3.0);

/* Sound. */
Err SndDoCmd(void *channel, SndCommandType *command, Boolean noWait) TRAP(0xA233, 1.0);
void SndPlaySystemSound(SndSysBeepType sound) TRAP(0xA234, 1.0);

/* Forms, alerts and menus. */
FormType *FrmInitForm(UInt16 id) TRAP(0xA16F, 1.0);
void FrmDeleteForm(FormType *form) TRAP(0xA170, 1.0);
void FrmDrawForm(FormType *form) TRAP(0xA171, 1.0);
void FrmEraseForm(FormType *form) TRAP(0xA172, 1.0);
FormType *FrmGetActiveForm(void) TRAP(0xA173, 1.0);
UInt16 FrmGetActiveFormID(void) TRAP(0xA175, 1.0);
FormType *FrmGetFormPtr(UInt16 id) TRAP(0xA17E, 1.0);
void FrmSetActiveForm(FormType *form) TRAP(0xA174, 1.0);
Boolean FrmHandleEvent(FormType *form, EventType *event) TRAP(0xA17A, 1.0);
WinHandle FrmGetWindowHandle(const FormType *form) TRAP(0xA17C, 1.0);
UInt16 FrmGetObjectIndex(const FormType *form, UInt16 id) TRAP(0xA180, 1.0);
UInt16 FrmGetNumberOfObjects(const FormType *form) TRAP(0xA17F, 1.0);
FormObjectKind FrmGetObjectType(const FormType *form, UInt16 index) TRAP(0xA182, 1.0);
void *FrmGetObjectPtr(const FormType *form, UInt16 index) TRAP(0xA183, 1.0);
void FrmGetObjectBounds(const FormType *form, UInt16 index, RectangleType *bounds) TRAP(0xA199, 1.0);
void FrmHideObject(FormType *form, UInt16 index) TRAP(0xA184, 1.0);
void FrmShowObject(FormType *form, UInt16 index) TRAP(0xA185, 1.0);
Int16 FrmGetControlValue(const FormType *form, UInt16 index) TRAP(0xA188, 1.0);
void FrmSetControlValue(const FormType *form, UInt16 index, Int16 value) TRAP(0xA189, 1.0);
UInt16 FrmAlert(UInt16 id) TRAP(0xA192, 1.0);
UInt16 FrmCustomAlert(UInt16 id, const Char *first, const Char *second, const Char *third) TRAP(0xA194, 1.0);
void FrmHelp(UInt16 stringId) TRAP(0xA195, 1.0);
Boolean MenuHandleEvent(MenuBarType *menu, EventType *event, UInt16 *error) TRAP(0xA1BF, 1.0);
void MenuEraseStatus(MenuBarType *menu) TRAP(0xA1C1, 1.0);

/* Drawing. */
WinHandle WinGetActiveWindow(void) TRAP(0xA1FF, 1.0);
WinHandle WinGetDisplayWindow(void) TRAP(0xA200, 1.0);
WinHandle WinSetDrawWindow(WinHandle window) TRAP(0xA1FD, 1.0);
void WinSetClip(const RectangleType *area) TRAP(0xA210, 1.0);
void WinResetClip(void) TRAP(0xA211, 1.0);
void WinDrawLine(Coord fromX, Coord fromY, Coord toX, Coord toY) TRAP(0xA213, 1.0);
void WinDrawRectangle(const RectangleType *area, UInt16 corner) TRAP(0xA218, 1.0);
void WinEraseRectangle(const RectangleType *area, UInt16 corner) TRAP(0xA219, 1.0);
void WinInvertRectangle(const RectangleType *area, UInt16 corner) TRAP(0xA21A, 1.0);
void WinDrawRectangleFrame(FrameType frame, const RectangleType *area) TRAP(0xA21B, 1.0);
void WinEraseRectangleFrame(FrameType frame, const RectangleType *area) TRAP(0xA21D, 1.0);
void WinDrawChars(const Char *text, Int16 length, Coord x, Coord y) TRAP(0xA220, 1.0);
void WinDrawBitmap(BitmapType *bitmap, Coord x, Coord y) TRAP(0xA226, 1.0);
FontID FntSetFont(FontID font) TRAP(0xA164, 1.0);
Int16 FntCharsWidth(const Char *text, Int16 length) TRAP(0xA16B, 1.0);
UInt16 FldWordWrap(const Char *text, Int16 width) TRAP(0xA156, 1.0);
UInt16 FntWordWrap(const Char *text, UInt16 width) TRAP(0xA2D9, 2.0);

/* The screen. Until OS 3.5 the first of these was named ScrDisplayMode. */
Err WinScreenMode(WinScreenModeOperation operation, UInt32 *width, UInt32 *height, UInt32 *depth, Boolean *colour) TRAP(0xA33E, 3.0);
Err WinScreenGetAttribute(WinScreenAttrType attribute, UInt32 *value) SELECTOR_TRAP(0xA3EC, 14, 5.0);
