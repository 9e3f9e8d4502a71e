"""X11, macOS and Windows, through mss and pyautogui."""
