/* The Palm OS constants that the game uses, under the names that Palm's manuals give them.
   Each has the type of the place where it is used, so that Rust needs no casts. */

/* Kinds of event. */
static const eventsEnum nilEvent = 0;
static const eventsEnum penDownEvent = 1;
static const eventsEnum penUpEvent = 2;
static const eventsEnum penMoveEvent = 3;
static const eventsEnum keyDownEvent = 4;
static const eventsEnum winEnterEvent = 5;
static const eventsEnum winExitEvent = 6;
static const eventsEnum ctlEnterEvent = 7;
static const eventsEnum ctlExitEvent = 8;
static const eventsEnum ctlSelectEvent = 9;
static const eventsEnum menuEvent = 21;
static const eventsEnum appStopEvent = 22;
static const eventsEnum frmUpdateEvent = 26;
static const eventsEnum frmCloseEvent = 28;
static const Int32 evtWaitForever = -1;
static const UInt16 frmRedrawUpdateCode = 0x8000;

/* A form's objects. */
static const UInt16 frmInvalidObjectId = 0xFFFF;
static const FormObjectKind frmControlObj = 1;

/* The system's bitmaps that an alert shows. */
static const DmResID InformationAlertBitmap = 10004;
static const DmResID WarningAlertBitmap = 10006;

/* Why the app was started, and what it was given. */
static const UInt16 sysAppLaunchCmdNormalLaunch = 0;
static const UInt16 sysAppLaunchCmdFind = 1;
static const UInt16 sysAppLaunchCmdGoTo = 2;
static const UInt16 sysAppLaunchCmdSyncNotify = 3;
static const UInt16 sysAppLaunchCmdSystemReset = 5;
static const UInt16 sysAppLaunchCmdSaveData = 10;
static const UInt16 sysAppLaunchCmdExgReceiveData = 26;
static const UInt16 sysAppLaunchCmdCustomBase = 0x8000;
static const UInt16 sysAppLaunchFlagNewGlobals = 0x04;
static const UInt16 sysAppLaunchFlagUIApp = 0x08;
static const UInt16 sysAppLaunchFlagSubCall = 0x10;

/* Keys that Graffiti or a keyboard can send. */
static const WChar chrBackspace = 0x08;
static const WChar chrLineFeed = 0x0A;
static const WChar chrCarriageReturn = 0x0D;
static const WChar chrLeftArrow = 0x1C;
static const WChar chrRightArrow = 0x1D;
static const WChar chrUpArrow = 0x1E;
static const WChar chrDownArrow = 0x1F;
static const WChar chrSpace = 0x20;

/* The scroll buttons, and the four application buttons from left to right. */
static const WChar vchrPageUp = 0x0B;
static const WChar vchrPageDown = 0x0C;
static const WChar vchrHard1 = 0x0204;
static const WChar vchrHard2 = 0x0205;
static const WChar vchrHard3 = 0x0206;
static const WChar vchrHard4 = 0x0207;

/* Keys that the system acts on. */
static const WChar vchrMenu = 0x0105;
static const WChar vchrCommand = 0x0106;
static const WChar vchrLaunch = 0x0108;
static const WChar vchrFind = 0x010A;
static const WChar vchrAutoOff = 0x0114;
static const WChar vchrResetAutoOff = 0x012D;
static const WChar vchrHardPower = 0x0208;

/* The five-way navigator of later OS 5 devices: a character for each direction. */
static const WChar vchrRockerUp = 0x0132;
static const WChar vchrRockerDown = 0x0133;
static const WChar vchrRockerLeft = 0x0134;
static const WChar vchrRockerRight = 0x0135;
static const WChar vchrRockerCenter = 0x0136;
static const WChar vchrHardRockerCenter = 0x013D;

/* The thumb wheel of OS 5, Sony's jog dial, and what HandEra's wheel sends as it turns. */
static const WChar vchrThumbWheelUp = 0x012E;
static const WChar vchrThumbWheelDown = 0x012F;
static const WChar vchrThumbWheelPush = 0x0130;
static const WChar vchrJogUp = 0x1700;
static const WChar vchrJogDown = 0x1701;
static const WChar vchrJogPushRepeat = 0x1702;
static const WChar vchrJogPush = 0x1705;
static const WChar vchrJogRelease = 0x1706;
static const WChar vchrPrevField = 0x010C;
static const WChar vchrNextField = 0x0103;

/* palmOne's earlier five-way navigator: one character, whose keyCode has a bit for each direction
   that is held, and another for each that has just changed. */
static const WChar vchrNavChange = 0x0503;
static const UInt16 navBitUp = 0x0001;
static const UInt16 navBitDown = 0x0002;
static const UInt16 navBitLeft = 0x0004;
static const UInt16 navBitRight = 0x0008;
static const UInt16 navBitSelect = 0x0010;
static const UInt16 navBitsAll = 0x001F;
static const UInt16 navChangeUp = 0x0100;
static const UInt16 navChangeDown = 0x0200;
static const UInt16 navChangeLeft = 0x0400;
static const UInt16 navChangeRight = 0x0800;
static const UInt16 navChangeSelect = 0x1000;
static const UInt16 navChangeBitsAll = 0x1F00;

/* Bits of a key event's modifiers. */
static const UInt16 commandKeyMask = 0x0008;
static const UInt16 autoRepeatKeyMask = 0x0040;
static const UInt16 poweredOnKeyMask = 0x0100;

/* Features. The creator spells "psys". A window manager of version 4 knows high density. */
static const UInt32 sysFtrCreator = 0x70737973;
static const UInt16 sysFtrNumROMVersion = 1;
static const UInt16 sysFtrNumWinVersion = 24;

/* A system with a focus ring has PalmSource's feature or Handspring's, whose creator is "hsEx". */
static const UInt16 sysFtrNumFiveWayNavVersion = 32;
static const UInt32 hsFtrCreator = 0x68734578;
static const UInt16 hsFtrIDNavigationSupported = 14;

/* Preferences. OS 2 has game sound only on or off; the volume came with OS 3.0. */
static const SystemPreferencesChoice prefGameSoundLevelV20 = 9;
static const SystemPreferencesChoice prefGameSoundVolume = 31;
static const UInt32 slOn = 0;
static const UInt32 slOff = 1;
static const Int16 noPreferenceFound = -1;

/* Why a beam failed. */
static const Err exgMemError = 0x1501;
static const Err exgErrBadData = 0x1508;
static const Err exgErrBadLibrary = 0x1511;

/* Fonts. */
static const FontID stdFont = 0;
static const FontID boldFont = 1;
static const FontID largeFont = 2;
static const FontID symbolFont = 3;
static const FontID symbol11Font = 4;
static const FontID symbol7Font = 5;
static const FontID ledFont = 6;

/* Screen modes and attributes. */
static const WinScreenModeOperation winScreenModeGetDefaults = 0;
static const WinScreenModeOperation winScreenModeGet = 1;
static const WinScreenModeOperation winScreenModeSetToDefaults = 2;
static const WinScreenModeOperation winScreenModeSet = 3;
static const WinScreenModeOperation winScreenModeGetSupportedDepths = 4;
static const WinScreenModeOperation winScreenModeGetSupportsColor = 5;
static const WinScreenAttrType winScreenDensity = 5;
static const UInt16 kDensityLow = 72;
static const UInt16 kDensityDouble = 144;

/* A frame one pixel thick, with square corners. */
static const FrameType simpleFrame = 1;
/* Two thick, with round ones. */
static const FrameType boldRoundFrame = 0x0702;

/* Bitmaps. */
static const UInt8 pixelFormatIndexed = 0;
static const UInt8 BitmapCompressionTypeNone = 0xFF;

/* Sound. Only the first command exists before OS 3.0, and it waits for the note to end. */
static const SndCmdIDType sndCmdFreqDurationAmp = 1;
static const SndCmdIDType sndCmdNoteOn = 2;
static const SndCmdIDType sndCmdFrqOn = 3;
static const SndCmdIDType sndCmdQuiet = 4;
static const UInt16 sndMaxAmp = 64;
static const SndSysBeepType sndInfo = 1;
static const SndSysBeepType sndWarning = 2;
static const SndSysBeepType sndError = 3;
static const SndSysBeepType sndConfirmation = 6;
static const SndSysBeepType sndClick = 7;
